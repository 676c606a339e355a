import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.needs import program
from tests.support.processes import Server
from tests.support.table_page import TablePage

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# A name other than localhost, where a browser withholds what it does on any plain HTTP site.
_PLAIN_HTTP = ["--host-resolver-rules=MAP aces.test 127.0.0.1", "--no-proxy-server"]

expect.set_options(timeout=30_000)


# Not for the whole session: Playwright keeps an event loop running, which Django objects to.
@pytest.fixture(scope="module")
def browser():
    # The headless shell takes half the time.
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    path = program("Chromium", os.environ.get("CHROMIUM", names[0]), *names)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_QUIET + _PLAIN_HTTP)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), ACESUP_ALLOWED_HOSTS="aces.test") as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Opens a fresh browser profile. A script error, or a blocked or missing file, is a fault."""
    contexts, faults = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def check(reply):
        if "/static/" in reply.url and reply.status >= 400:
            faults.append(f"{reply.status} {reply.url}")

    def visit(width=1280, height=800, url=server.url, **options):
        viewport = {"width": width, "height": height}
        context = browser.new_context(base_url=url, viewport=viewport, **options)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", note)
        context.on("response", check)
        contexts.append(context)
        return TablePage(context.new_page(), touch=options.get("has_touch", False))

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
