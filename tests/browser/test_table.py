"""The table's controls, on a deck that opens 4D AS 8C 4C and then deals AD 9S 7S QD."""

import pytest
from playwright.sync_api import expect

from tests.support.decks import WINNABLE, deck_starting, losing_line
from tests.support.table_page import TablePage


@pytest.fixture
def table(visit):
    table = visit()
    table.practise(WINNABLE)
    return table


def test_a_tap_discards_and_a_refused_tap_says_why(table):
    table.button("4 of diamonds").click()
    table.expect_text("The 4 of diamonds needs a higher diamond")
    table.button("4 of clubs").click()
    table.expect_version(1)
    assert table.columns() == [["4D"], ["AS"], ["8C"], []]
    expect(table.page.locator("#cards-left")).to_have_text("51")


def test_a_card_moves_to_the_tapped_column_or_on_a_second_tap_to_the_first_empty_one(table):
    table.play(["x4"])
    table.button("Ace of spades").click()
    table.button("Empty column 4").click()
    table.expect_version(2)
    table.button("8 of clubs").dblclick()
    table.expect_version(3)
    assert table.columns() == [["4D"], ["8C"], [], ["AS"]]


def test_a_discardable_card_can_be_moved_instead(table):
    table.play(["x4", "d", "x4", "m34"])
    assert table.columns() == [["4D", "AD"], ["AS", "9S"], ["8C"], ["7S"]]


def test_a_double_tap_deals_once(table):
    table.button("Deal").dblclick()
    table.button("Undo").click()
    table.expect_version(2)
    assert table.columns() == [["4D"], ["AS"], ["8C"], ["4C"]]


def test_keys_play_too_and_none_is_lost_however_fast(table):
    table.page.keyboard.type("4d43u3")
    table.expect_version(6)
    assert table.columns() == [["4D", "AD"], ["AS", "9S"], ["8C"], []]


def test_focus_survives_a_discard(table):
    table.button("4 of clubs").press("Enter")
    expect(table.button("Empty column 4")).to_be_focused()


def test_a_reload_and_a_second_tab_continue_the_game(table):
    table.play(["x4", "d"])
    columns = table.columns()
    table.page.reload()
    table.expect_version(2)
    assert table.columns() == columns

    other = TablePage(table.page.context.new_page())
    other.page.goto(table.page.url)
    other.expect_version(2)
    other.play(["x4"])
    table.expect_version(3)
    assert table.columns() == other.columns() != columns


@pytest.mark.parametrize("arrived", [True, False])
def test_a_move_cut_off_by_a_broken_connection_is_played_once(visit, arrived):
    breaks = [True]

    def unreliable(socket):
        server = socket.connect_to_server()

        def from_page(text):
            if not breaks:
                return server.send(text)
            server.on_message(lambda _: None)
            if breaks.pop() and arrived:
                server.send(text)
            return socket.close()

        socket.on_message(from_page)

    table = visit()
    table.page.route_web_socket("**/ws/**", unreliable)
    table.practise(WINNABLE)
    table.play(["d", "u"])
    assert table.columns() == [["4D"], ["AS"], ["8C"], ["4C"]]


@pytest.mark.parametrize("size", [(320, 568), (568, 320), (1280, 800)], ids=str)
def test_the_tallest_columns_fit_without_scrolling(visit, size):
    table = visit(*size, reduced_motion="reduce")
    table.practise(WINNABLE)
    table.play(["d"] * 12)
    for control in [*map(table.top_of, "1234"), table.button("Deal"), table.button("Undo")]:
        expect(control).to_be_in_viewport(ratio=1)
    scrolled = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert tuple(table.page.evaluate(scrolled)) == size


def test_finishing_a_won_game_keeps_the_win_and_its_time(visit):
    table = visit()
    table.practise(deck_starting("AC AD AH AS"))
    table.button("Finish").click()
    table.button("Yes, finish").click()
    table.expect_version(1)
    table.expect_text("You won!")
    table.expect_text("4 cards left in 0:00.0")


def test_escape_lets_go_of_a_selected_card(table):
    table.play(["x4"])
    table.page.keyboard.press("2")
    expect(table.button("Ace of spades")).to_have_attribute("aria-pressed", "true")
    table.page.keyboard.press("Escape")
    expect(table.page.locator("[aria-pressed]")).to_have_count(0)


def test_on_a_small_phone_a_bad_decks_error_is_in_view(visit):
    table = visit(320, 568)
    table.page.goto("/practice/")
    table.page.get_by_text("Choose the deal").click()
    table.page.get_by_label("Or a deck").fill("AS KD")
    table.button("Start").click()
    expect(table.page.get_by_role("alert")).to_be_in_viewport(ratio=1)


def test_folding_the_ending_gives_the_columns_their_room_back(visit):
    table = visit(320, 568)
    table.practise(WINNABLE)
    table.play(losing_line(WINNABLE))
    table.expect_text("No more discards")
    height = table.page.locator("#columns").bounding_box()["height"]
    table.button("Details").click()
    assert table.page.locator("#columns").bounding_box()["height"] > 1.4 * height
