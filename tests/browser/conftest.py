import pytest
from playwright.sync_api import sync_playwright

from tests.support.browsers import launch
from tests.support.processes import Server
from tests.support.table_page import TablePage


# Not for the whole session: Playwright keeps an event loop running, which Django objects to.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared among files. One that depends on the site's boards or calendar starts its own."""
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
        options.setdefault("reduced_motion", "reduce")  # drawing frames takes time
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
