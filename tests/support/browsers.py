import os

from playwright.sync_api import expect

from tests.support.needs import program

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# A name other than localhost, where a browser withholds what it does on any plain HTTP site.
_PLAIN_HTTP = ["--host-resolver-rules=MAP aces.test 127.0.0.1", "--no-proxy-server"]
# Starting processes is most of what a short test costs.
_LEAN = ["--disable-gpu", "--in-process-gpu", "--renderer-process-limit=1"]

expect.set_options(timeout=30_000)


def launch(playwright):
    # The headless shell takes half the time.
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    path = program("Chromium", os.environ.get("CHROMIUM", names[0]), *names)
    return playwright.chromium.launch(executable_path=path, args=_QUIET + _PLAIN_HTTP + _LEAN)
