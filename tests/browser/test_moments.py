"""What the ending panel makes of each kind of result, and what a player can see of the cards."""

import re

import pytest
from playwright.sync_api import expect

from game.bot import Novice
from tests.support.accessibility import faults
from tests.support.decks import HARD, WINNABLE, best_line, deck_starting, line_of
from tests.support.processes import Server
from tests.support.visitor import Visitor


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as server:
        yield server


def expect_panel(table, title, honours, next_thing):
    expect(table.page.locator("#ending-title")).to_have_text(title)
    expect(table.page.locator("#honours li")).to_have_text(honours)
    expect(table.page.locator("#ending .primary")).to_have_text([next_thing])


def test_a_place_on_the_podium_and_then_a_win_say_what_they_earned(visit, server):
    rival, deck = Visitor(server.url), server.todays_deck()
    with rival.table(rival.start()) as other:
        other.play(["finish"])
        other.receive("result")
    table = visit(390, 760)
    table.play_daily()
    *most, last = line_of(deck)
    table.type(most)
    table.expect_version(len(most))
    table.button("Finish").click()
    table.button("Yes, finish").click()
    expect(table.page.locator("#ending-title")).to_have_text("First place!")
    expect(table.page.locator("#honours")).to_contain_text("The expert won")

    winner = visit(390, 760)
    winner.play_daily()
    winner.type([*most, last])
    expect_panel(winner, "You won!", ["First place", "Beat the expert on time"], "Share")
    expect(winner.page.locator(".earned dd")).to_have_text(["+25", "1", "100%"])
    assert faults(winner.page) == []


@pytest.mark.parametrize(
    ("cards_left", "summary", "title", "honours"),
    [
        (5, {}, "So close!", ["1 card short of a win", "Beat the expert by 7 cards"]),
        (9, {"personal_best": True}, "Your best yet!", ["Beat the expert by 3 cards"]),
        (12, {}, "", ["Matched the expert"]),
        (20, {}, "", ["The expert left 12"]),
        (4, {"helped": True}, "You won!", ["With help"]),
        (9, {"to_beat": {"cards_left": 9, "time_ms": 800}}, "", ["The sender left 9 in 0:00.8"]),
    ],
)
def test_each_kind_of_ending_has_its_own_words(visit, cards_left, summary, title, honours):
    page = visit().page
    page.goto("/help/")
    moment = page.evaluate(
        """async ([score, summary]) =>
            (await import("/static/play/honours.js")).momentOf(score, null, summary)""",
        [
            {"cards_left": cards_left, "at_ms": 1000},
            {"expert": {"cards_left": 12, "time_ms": None}, **summary},
        ],
    )
    assert moment["title"] == title
    assert [each["text"] for each in moment["honours"]][: len(honours)] == honours


def test_a_friend_gets_the_score_to_beat_and_is_told_when_they_beat_it(visit):
    table = visit(permissions=["clipboard-read", "clipboard-write"])
    table.practise(WINNABLE)
    table.type(line_of(WINNABLE))
    expect_panel(table, "No more discards.", ["Matched the expert"], "Review")
    table.button("Share").click()
    table.expect_text("Copied.")
    friend = visit()
    friend.page.goto(table.page.evaluate("navigator.clipboard.readText()").split()[-1])
    friend.button("Play this deal").click()
    friend.expect_version(0)
    friend.expect_text("To beat: 16 cards left in")
    friend.type(best_line(WINNABLE))
    beaten = ["Beat the sender by 12 cards", "Beat the expert by 12 cards"]
    expect_panel(friend, "You won!", beaten, "Play another")


def test_a_review_draws_each_decision_and_the_history_leads_back_to_it(visit):
    table = visit(320, 568)
    table.practise(HARD)
    table.type(line_of(HARD, Novice("a")))
    expect(accuracy := table.page.locator("#earned-accuracy")).to_have_text(re.compile(r"\d+%"))
    earned = accuracy.inner_text()
    table.page.goto("/practice/history/")
    table.expect_text(f"{earned} accuracy")
    found = faults(table.page)
    table.follow("Review")
    costly = table.page.locator(".decision[open]").first
    expect(costly.get_by_role("img", name="Column 1")).to_have_count(3)
    expect(costly.locator(".card svg").first).to_be_visible()
    expect(costly).to_contain_text("of your chances")
    assert found + faults(table.page) == []


def test_the_cards_that_have_gone_follow_the_game(visit):
    table = visit()
    table.practise(deck_starting("4C AS 8C 4D"))
    table.play(["x1"])
    table.page.keyboard.press("g")
    clubs = table.page.get_by_role("dialog").get_by_role("img", name="The clubs")
    expect(clubs).to_have_accessible_name(re.compile("Gone: 4. Still to come: 2, 3, 5, 6, 7, 9,"))
    assert faults(table.page) == []
    table.page.keyboard.press("Escape")
    table.play(["u"])
    table.button("Cards gone").click()
    expect(clubs).to_have_accessible_name(re.compile("Gone: none. Still to come: 2, 3, 5,"))


def test_on_a_tall_phone_the_cards_are_within_the_thumbs_reach(visit):
    table = visit(390, 844, has_touch=True, is_mobile=True)
    table.practise(WINNABLE)
    card = table.top_of(1).bounding_box()
    assert card["y"] + card["height"] / 2 > 0.4 * 844
    expect(table.page.locator(".counting .gone")).to_be_in_viewport(ratio=1)


def test_a_first_visit_has_the_lesson_and_play_and_a_later_one_the_rest(visit):
    table = visit()

    def extras():
        table.page.goto("/")
        return [table.page.locator(each).count() > 0 for each in (".chip", "#ghost-choice", "code")]

    assert extras() == [False] * 3
    table.practise(WINNABLE)
    assert extras() == [True] * 3
