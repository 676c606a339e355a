"""Keys and screen readers, on a deck that opens 4D AS 8C 4C and then deals AD 9S 7S QD."""

import pytest
from playwright.sync_api import expect

from tests.support.decks import WINNABLE, best_line


@pytest.fixture
def table(visit):
    table = visit()
    table.practise(WINNABLE)
    return table


def test_a_whole_game_is_won_by_keys_and_none_is_lost_however_fast(table):
    line = best_line(WINNABLE)
    table.type(line)
    table.expect_version(len(line))
    expect(table.page.locator("#spoken")).to_contain_text("You won! 4 cards left in")
    expect(table.page.get_by_role("region", name="You won!")).to_be_focused()
    table.page.keyboard.press("Control+z")
    expect(table.button("Undo")).to_be_focused()


def test_arrows_reach_each_column_and_focus_survives_a_discard(table):
    press = table.page.keyboard.press
    press("ArrowRight")
    press("ArrowLeft")
    expect(table.button("4 of clubs")).to_be_focused()
    press("Enter")
    expect(table.button("Empty column 4")).to_be_focused()
    press("d")
    expect(table.button("Queen of diamonds")).to_be_focused()
    for key in ["Enter", "ArrowLeft", "m", "ArrowRight", "Enter"]:
        press(key)
    table.expect_version(4)
    assert table.columns() == [["4D", "AD"], ["AS", "9S"], ["8C"], ["7S"]]


def test_escape_lets_go_of_a_selected_card(table):
    table.page.keyboard.type("42")
    expect(table.button("Ace of spades")).to_have_attribute("aria-pressed", "true")
    table.page.keyboard.press("Escape")
    expect(table.page.locator("[aria-pressed]")).to_have_count(0)


def test_a_held_key_acts_once(table):
    for _ in range(4):
        table.page.keyboard.down("d")
    table.page.keyboard.up("d")
    table.expect_version(1)
    table.play(["u"])
    assert [len(column) for column in table.columns()] == [1] * 4

    table.play(["d", "d"])
    table.button("Undo").focus()
    for _ in range(4):
        table.page.keyboard.down("Enter")
    table.page.keyboard.up("Enter")
    table.expect_version(5)
    assert [len(column) for column in table.columns()] == [2] * 4


def test_the_keys_are_listed_and_finish_asks_first(table):
    table.page.keyboard.press("?")
    expect(table.page.get_by_role("dialog")).to_contain_text("Pick up its card to move")
    for key in ["d", "Escape", "f", "Enter", "4"]:
        table.page.keyboard.press(key)
    table.expect_version(1)
    assert table.columns() == [["4D"], ["AS"], ["8C"], []]
    for key in ["f", "Tab", "Enter"]:
        table.page.keyboard.press(key)
    table.expect_text("Finished.")


def test_each_action_is_announced_and_the_clock_is_not(table):
    spoken = table.page.locator("[aria-live]")
    for keys, words in [
        ("4", "Discarded 4 of clubs. On top: 4 of diamonds, Ace of spades, 8 of clubs, empty."),
        ("24", "Moved Ace of spades from column 2 to 4."),
        ("u", "Undone."),
        ("d", "Dealt, 11 left. On top: Ace of diamonds, 9 of spades, 7 of spades, Queen of"),
        ("r", "Column 1: Ace of diamonds, over 4 of diamonds. Column 2:"),
    ]:
        table.page.keyboard.type(keys)
        expect(spoken).to_contain_text(words)
    live = table.page.locator("[aria-live], [role=status], [role=alert]")
    expect(live.locator("#clock")).to_have_count(0)
    expect(table.page.get_by_role("timer")).to_have_id("clock")


def test_the_number_pads_arrows_are_not_digits(table):
    event = {"key": "ArrowLeft", "code": "Numpad4"}
    table.page.locator("body").dispatch_event("keydown", event)
    expect(table.button("4 of clubs")).to_be_focused()


def test_shortcuts_can_be_kept_to_the_cards(table):
    table.button("Settings").click()
    table.page.get_by_label("Fewer shortcuts").check()
    for key in ["Escape", "d", "ArrowRight", "4"]:
        table.page.keyboard.press(key)
    table.expect_version(1)
    assert table.columns() == [["4D"], ["AS"], ["8C"], []]


@pytest.mark.parametrize(
    ("deal", "undo"),
    [
        (("в", "KeyD"), ("\u0433", "KeyU")),
        (("Process", "KeyD"), ("θ", "KeyU")),
        (("d", "KeyH"), ("u", "KeyF")),
    ],
    ids=["Russian", "an input method, then Greek", "Dvorak"],
)
def test_letters_work_on_other_layouts(table, deal, undo):
    for version, (key, code) in enumerate([deal, undo], 1):
        table.page.locator("body").dispatch_event("keydown", {"key": key, "code": code})
        table.expect_version(version)
    assert table.columns() == [["4D"], ["AS"], ["8C"], ["4C"]]
