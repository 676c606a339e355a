"""Settings, on a deck that opens 4D AS 8C 4C."""

import re

from playwright.sync_api import expect

from tests.support.decks import WINNABLE

COUNT_SOUNDS = """
    window.sounds = 0;
    for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
        const start = prototype.start;
        prototype.start = function (...all) { sounds++; start.apply(this, all); };
    }
"""


def choose(table, *names):
    table.button("Settings").click()
    for name in names:
        table.page.get_by_label(re.compile(f"^{name}")).check()
    table.button("Done").click()


def style(element, name, pseudo=None):
    read = "(it, [name, pseudo]) => getComputedStyle(it, pseudo)[name]"
    return element.evaluate(read, [name, pseudo])


def test_each_setting_changes_the_table_and_lasts_into_the_next_game(visit):
    table = visit()
    page = table.page
    page.add_init_script(COUNT_SOUNDS)

    def play_and_observe():
        table.practise(WINNABLE)
        marked = style(table.top_of(4), "content", "::after") != "none"
        page.keyboard.type("42")
        table.page.wait_for_function("() => document.querySelector('#game').dataset.version > 0")
        return {
            "clubs are black": style(table.top_of(3).locator("svg"), "color")
            == style(table.button("Ace of spades").locator("svg"), "color"),
            "marked": marked,
            "moved at once": table.columns()[3] == ["AS"],
            "heard": page.evaluate("sounds > 0"),
            "clock": page.locator("#clock").is_visible(),
        }

    before = play_and_observe()
    choose(table, "Four-colour deck", "Highlight legal", "Quick tap", "Sound", "Hide the clock")
    after = play_and_observe()
    assert {name: (before[name], after[name]) for name in before} == {
        "clubs are black": (True, False),
        "marked": (False, True),
        "moved at once": (False, True),
        "heard": (False, True),
        "clock": (True, False),
    }


def test_the_theme_follows_the_device_until_one_is_chosen(visit):
    table = visit(color_scheme="dark")
    root = table.page.locator("html")
    table.page.goto("/help/")
    expect(root).to_have_css("color-scheme", "dark only")
    choose(table, "Light")
    table.page.goto("/")
    expect(root).to_have_css("color-scheme", "light only")


def test_garbled_settings_read_as_the_defaults(visit):
    table = visit()
    table.page.add_init_script("localStorage.setItem('acesup-settings', '{nonsense')")
    table.practise(WINNABLE)
    expect(table.page.locator("#clock")).to_be_visible()
    choose(table, "Hide the clock")
    expect(table.page.locator("#clock")).to_be_hidden()
