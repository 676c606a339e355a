"""A daily in Firefox and in WebKit, from Play to a shared result."""

import pytest

from tests.support.decks import best_line
from tests.support.other_browsers import firefox, webkit
from tests.support.processes import Server, eventually


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as server:
        yield server


@pytest.fixture(params=[firefox, webkit], ids=["Firefox", "WebKit"])
def browser(request, tmp_path):
    with request.param(tmp_path) as browser:
        yield browser


def top_of(column):
    return f".column:nth-child({column}) > :last-child:not(.flying)"


def play_by_mouse(browser, action):
    if action == "d":
        browser.click("#stock")
    elif action[0] == "x":
        browser.drag(top_of(action[1]), "#discards")
    else:
        browser.drag(top_of(action[1]), top_of(action[2]))


def keys_for(action):
    """Shift and a digit pick a card up."""
    return f"{'!@#$'[int(action[1]) - 1]}{action[2]}" if action[0] == "m" else action[-1]


def test_a_daily_is_won_verified_and_shared(browser, server):
    browser.goto(server.url + "/practice/")
    style = "getComputedStyle(it).borderBottomStyle"
    assert browser.read("nav [aria-current]", style) == "solid"

    browser.goto(server.url)
    browser.click("#today button")
    browser.wait_for("#game[data-version='0']")
    line = best_line(server.todays_deck())
    for version, action in enumerate(line[:8], 1):
        play_by_mouse(browser, action)
        browser.wait_for(f"#game[data-version='{version}']")
    browser.type("".join(map(keys_for, line[8:])))
    browser.wait_for("#ending-title", "You won!")
    browser.wait_for("#ending:not(.arriving)", "Verified: rank")

    browser.click("#share")
    browser.wait_for("#share-note", "Cop")
    assert browser.read("#share-note", "it.innerText").startswith("Copied.")
    browser.goto(server.url + "/practice/?deck=AS")
    browser.read("textarea", "it.focus()")
    browser.paste()
    eventually(lambda: "🏆 Won in" in browser.read("textarea", "it.value"))
