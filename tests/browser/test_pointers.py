"""Mouse and touch, on a deck that opens 4D AS 8C 4C and then deals AD 9S 7S QD."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.decks import WINNABLE
from tests.support.pointers import Finger, Mouse, middle

OPENING = [["4D"], ["AS"], ["8C"], ["4C"]]


@pytest.fixture(params=["mouse", "touch"])
def table(visit, request):
    table = visit() if request.param == "mouse" else visit(390, 760, has_touch=True, is_mobile=True)
    table.practise(WINNABLE)
    return table


@pytest.fixture
def pointer(table):
    return Finger(table.page) if table.touch else Mouse(table.page)


def test_a_tap_discards_and_a_refused_tap_says_why(table):
    table.tap(table.button("4 of diamonds"))
    table.expect_text("The 4 of diamonds needs a higher diamond")
    table.play(["x4"])
    assert table.columns() == [["4D"], ["AS"], ["8C"], []]
    expect(table.page.locator("#cards-left")).to_have_text("51")


def test_a_card_moves_to_the_tapped_column_or_on_a_second_tap_to_the_first_empty_one(
    table, pointer
):
    table.play(["x4"])
    table.tap(table.button("Ace of spades"))
    table.tap(table.button("Empty column 4"))
    table.expect_version(2)
    pointer.tap_twice(table.button("8 of clubs"))
    table.expect_version(3)
    assert table.columns() == [["4D"], ["8C"], [], ["AS"]]


def test_dragging_discards_and_moves_and_never_scrolls(table, pointer):
    # A browser cancels the pointer when it starts to scroll.
    table.page.evaluate("takenOver = 0; addEventListener('pointercancel', () => takenOver++)")
    pointer.drag(table.button("4 of clubs"), table.button("8 of clubs"))
    table.expect_version(1)
    table.play(["d"])
    pointer.drag(table.button("Queen of diamonds"), table.page.locator("#discards"))
    table.expect_version(3)
    pointer.drag(table.button("7 of spades"), table.button("Empty column 4"))
    table.expect_version(4)
    assert table.columns() == [["4D", "AD"], ["AS", "9S"], ["8C"], ["7S"]]
    assert table.page.evaluate("takenOver") == 0


def test_a_cancelled_or_misplaced_drag_puts_the_card_back(table, pointer):
    card = table.button("4 of clubs")
    home = middle(card)
    pointer.carry(card, table.button("8 of clubs"))
    expect(table.button("8 of clubs")).to_have_class(re.compile("target"))
    assert middle(card) != home
    pointer.cancel()
    assert middle(card) == home

    pointer.drag(card, table.button("Ace of spades"))
    table.expect_text("Drop a card on a higher one of its suit")
    assert middle(card) == home
    table.play(["d", "u"])  # the count of versions shows that nothing else was played
    assert table.columns() == OPENING


def test_a_wobbly_tap_is_a_tap(table, pointer):
    x, y = middle(table.button("4 of clubs"))
    pointer.down(x, y)
    pointer.move(x - 9, y + 6)
    pointer.move(x - 10, y + 9)
    pointer.up()
    table.expect_version(1)
    assert table.columns()[3] == []


def test_a_short_drag_that_lingers_and_goes_home_plays_nothing(table, pointer):
    x, y = middle(table.button("4 of clubs"))
    pointer.down(x, y)
    pointer.move(x - 25, y)
    table.page.wait_for_timeout(600)
    pointer.move(x, y)
    pointer.up()
    table.play(["d", "u"])  # the count of versions shows that nothing else was played
    assert table.columns() == OPENING


def test_holding_a_discardable_card_picks_it_up_to_move(table, pointer):
    table.play(["x4", "d", "x4"])
    card = table.button("7 of spades")
    pointer.down(*middle(card))
    expect(card).to_have_attribute("aria-pressed", "true")
    pointer.up()
    table.tap(table.button("Empty column 4"))
    table.expect_version(4)
    assert table.columns() == [["4D", "AD"], ["AS", "9S"], ["8C"], ["7S"]]


def test_a_double_tap_neither_deals_twice_nor_plays_the_card_beneath(table, pointer):
    pointer.tap_twice(table.button("Deal"))
    table.expect_version(1)
    expect(table.button("Deal")).to_have_accessible_name("Deal, 11 left")
    table.play(["x3"])
    # The 8 of clubs now shows, so the 4 beneath this queen could go too.
    pointer.tap_twice(table.button("Queen of diamonds"))
    table.expect_version(3)
    table.play(["u", "u", "u"])
    assert table.columns() == OPENING


def test_fast_deliberate_taps_are_all_played(visit):
    table = visit(390, 760, has_touch=True, is_mobile=True)
    table.practise(WINNABLE)
    table.play(["d"])
    finger = Finger(table.page)
    finger.tap_at_intervals([middle(table.top_of(3)), middle(table.top_of(4))], 0.06)
    finger.tap_at_intervals([middle(table.button("Deal"))] * 3, 0.26)
    table.expect_version(6)
    assert [len(column) for column in table.columns()] == [5, 5, 4, 4]


def test_an_ending_puts_nothing_new_under_a_finger_that_taps_again(visit):
    table = visit(390, 760, has_touch=True, is_mobile=True)
    table.practise(WINNABLE)
    table.page.keyboard.type("d" * 11)
    table.expect_version(11)
    undo, stock = (table.button(name).bounding_box() for name in ("Undo", "Deal"))
    for _ in range(2):
        table.page.touchscreen.tap(stock["x"] + 20, stock["y"] + stock["height"] - 10)
        table.expect_text("No more discards")
    assert table.button("Undo").bounding_box() == undo
    table.expect_version(12)
    table.play(["u"])
    assert len(table.columns()[0]) == 12


def test_a_screen_readers_press_on_a_covered_card_doesnt_play_the_top_one(visit):
    table = visit()
    table.practise(WINNABLE)
    table.play(["d"])
    x, y = middle(table.button("8 of clubs"))
    for kind in ("pointerdown", "pointerup"):
        event = {"clientX": x, "clientY": y, "pointerId": 1, "button": 0}
        table.button("8 of clubs").dispatch_event(kind, event)
    table.expect_text("Only a column’s top card")
