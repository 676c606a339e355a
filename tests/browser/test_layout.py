"""Where things are, at the smallest sizes and at an ordinary one."""

import pytest
from playwright.sync_api import expect

from tests.support.decks import WINNABLE, deck_starting, losing_line

SIZES = [(320, 568), (568, 320), (1280, 800)]
#: A covered card's rank and suit fill this much of a card's width, from its top.
HEADING = 0.28


def shown_of_a_covered_card(table):
    cards = table.page.locator(".column").first.locator(".card")
    first, second = cards.nth(0).bounding_box(), cards.nth(1).bounding_box()
    return (second["y"] - first["y"]) / first["width"]


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_tallest_columns_fit_without_scrolling_and_can_be_read(visit, size):
    table = visit(*size)
    table.practise(deck_starting(""))
    table.page.keyboard.type("d" * 12)
    table.expect_version(12)
    for control in [*map(table.top_of, "1234"), table.button("Deal"), table.button("Undo")]:
        expect(control).to_be_in_viewport(ratio=1)
    scrolled = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert tuple(table.page.evaluate(scrolled)) == size
    assert shown_of_a_covered_card(table) >= HEADING

    stock, discards, columns = (
        table.page.locator(name).bounding_box() for name in ("#stock", "#discards", "#columns")
    )
    if size[0] > size[1]:
        assert stock["x"] == discards["x"] < columns["x"]
        assert stock["y"] == columns["y"] < discards["y"]
    else:
        assert min(stock["y"], discards["y"]) >= columns["y"] + columns["height"]


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_stuck_table_can_be_read_beside_its_ending(visit, size):
    table = visit(*size)
    table.practise(WINNABLE)
    table.page.keyboard.type("".join(losing_line(WINNABLE)))
    table.expect_text("No more discards")
    for control in [table.top_of(1), table.button("Play another"), table.button("Undo")]:
        expect(control).to_be_in_viewport(ratio=1)
    assert shown_of_a_covered_card(table) >= HEADING


def test_folding_the_ending_gives_the_columns_their_room_back(visit):
    table = visit(320, 568)
    table.practise(WINNABLE)
    table.page.keyboard.type("".join(losing_line(WINNABLE)))
    table.expect_text("No more discards")
    height = table.page.locator("#columns").bounding_box()["height"]
    table.button("Details").click()
    assert table.page.locator("#columns").bounding_box()["height"] > 1.3 * height
    table.expect_version(12)
    table.play(["u", "d"])
    expect(table.button("Share")).to_be_visible()


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_first_visit_shows_the_rule_and_play_at_once(visit, size):
    table = visit(*size)
    table.page.goto("/")
    expect(table.page.get_by_text("Tap the lower one")).to_be_in_viewport(ratio=1)
    expect(table.button("Play")).to_be_in_viewport(ratio=1)


def test_on_a_small_phone_a_bad_decks_error_is_in_view(visit):
    table = visit(320, 568)
    table.page.goto("/practice/")
    table.page.get_by_text("Choose the deal").click()
    table.page.get_by_label("Or a deck").fill("AS KD")
    table.button("Start").click()
    expect(table.page.get_by_role("alert")).to_be_in_viewport(ratio=1)
