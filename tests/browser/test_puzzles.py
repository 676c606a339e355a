import re

import pytest
from playwright.sync_api import expect

from game.analysis import can_win
from game.engine import DEAL, STANDARD, History, parse_position
from game.puzzles.verdicts import solution
from tests.support.accessibility import faults
from tests.support.decks import WINNABLE
from tests.support.processes import eventually
from tests.support.sockets import HeldReplies


def opening_of(table, server):
    code = table.page.url.split("/")[-2]
    ((position,),) = server.sql(f"SELECT position FROM puzzles_puzzle WHERE code = '{code}'")
    return History.start(parse_position(position), STANDARD)


def press(table, name):
    with table.page.expect_navigation():
        table.button(name).first.click()
    table.expect_version(0)


def open_with_three_deals(table, server):
    """One that is lost by dealing at once."""
    table.page.goto("/puzzles/")
    for code, text in server.sql("SELECT code, position FROM puzzles_puzzle ORDER BY id"):
        start = parse_position(text)
        if len(start.stock) == 12 and not can_win(STANDARD.apply(start, DEAL), STANDARD):
            table.page.goto(f"/puzzles/{code}/")
            press(table, "Play this puzzle")
            return start
    raise AssertionError


def test_a_newcomer_learns_the_rules_by_touch(visit):
    table = visit(320, 568, has_touch=True)
    table.page.goto("/puzzles/")
    press(table, "Learn by playing")
    for actions in (["x2"], ["m23"], ["d"]):
        table.play(actions)
        table.expect_text("Solved!")
        press(table, "Next lesson")
    table.expect_text("Free an ace")


def test_a_miss_is_pointed_out_and_then_come_a_hint_and_the_solution(visit, server):
    table = visit(320, 568)
    page, replies = table.page, HeldReplies(table.page)
    page.clock.install()
    open_with_three_deals(table, server)
    assert faults(page) == []
    with replies:
        table.type(["d", "d"])  # the second is dropped
    table.expect_text("You dealt too soon")
    expect(page.locator("#spoken")).to_contain_text(re.compile(r"No win is left.*Your rating: \d+"))
    assert faults(page) == []

    page.reload()
    table.expect_version(1)
    table.button("Try again").dblclick()
    table.expect_version(2)
    expect(page.locator("#ending")).to_be_hidden()
    page.keyboard.press("h")
    expect(page.locator(".hinted").first).to_be_visible()
    table.button("Solution").click()
    table.expect_text("This is one solution")
    eventually(lambda: page.clock.run_for(700) or page.locator("#ending").is_visible())
    table.expect_text("That was the solution.")
    table.expect_text("Your first try was a miss")


@pytest.mark.parametrize("size", [(320, 568), (568, 320), (1280, 800)])
def test_each_card_to_come_lies_under_the_column_that_it_will_land_on(visit, server, size):
    table = visit(*size)
    stock = open_with_three_deals(table, server).stock
    boxes = "all => all.map(each => each.getBoundingClientRect().toJSON())"
    columns = table.page.locator(".column .card:last-child").evaluate_all(boxes)
    coming = table.page.locator(".coming .card")
    assert coming.evaluate_all("all => all.map(c => c.dataset.picture[0])") == [
        str(card)[0] for card in stock
    ]
    for index, box in enumerate(coming.evaluate_all(boxes)):
        assert box["x"] == pytest.approx(columns[index % 4]["x"], abs=1)
        assert columns[index % 4]["bottom"] <= box["top"] < box["bottom"] <= size[1]
    table.page.keyboard.press("r")
    expect(table.page.locator("#spoken")).to_contain_text(stock[-1].name, ignore_case=True)
    table.play(["d"])
    expect(table.page.get_by_role("img", name="A deal to come")).to_have_count(2)


def test_the_three_dailies_are_played_by_keyboard_and_shared(visit, server):
    table = visit()
    table.page.goto("/puzzles/")
    for button in ("Play", "Next daily puzzle", "Next daily puzzle"):
        press(table, button)
        table.type(map(str, solution(opening_of(table, server), with_sight=True)))
        table.expect_text("Solved!")
    assert faults(table.page) == []
    with table.page.expect_navigation():
        table.button("See today’s result").click()
    table.button("Share").click()
    expect(table.page.locator("#share-text")).to_have_value(re.compile("🟩🟩🟩 3/3"))


def test_a_second_tap_reaches_neither_the_panel_nor_what_lay_under_it(visit):
    table = visit(320, 568, has_touch=True)
    page = table.page
    page.clock.install()
    page.goto("/puzzles/lessons/free-an-ace/")
    press(table, "Try this example")
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 5)
    table.type(["x4", "x4", "m14"])
    expect(page.locator(".slip")).to_have_attribute("data-card", "6D")
    box = table.button("Try again").bounding_box()
    where = box["x"] + 0.8 * box["width"], box["y"] + box["height"] / 2
    page.touchscreen.tap(*where)
    page.clock.run_for(1000)
    for _ in range(2):
        page.touchscreen.tap(*where)
        table.expect_version(4)
    table.type(["m34"])
    table.expect_text("Solved!")


def test_help_with_a_rated_try_asks_first_and_names_the_next_choice(visit, server):
    table = visit()
    table.page.goto("/puzzles/")
    ((code,),) = server.sql(
        "SELECT code FROM puzzles_puzzle WHERE moves LIKE 'x_ x_ m__ %' ORDER BY id DESC LIMIT 1"
    )
    table.page.goto(f"/puzzles/{code}/")
    press(table, "Play this puzzle")
    table.button("Hint").click()
    table.button("Yes, help me").click()
    table.expect_text("After 2 discards, move the")
    expect(table.page.get_by_role("heading", level=1)).to_contain_text("Unrated")


def test_a_run_counts_and_offers_no_help(visit, server):
    table = visit()
    table.page.goto("/puzzles/")
    press(table, "Start a run")
    expect(table.button("Hint")).to_have_count(0)
    table.type(map(str, solution(opening_of(table, server), with_sight=True)))
    table.expect_text("Solved in this run: 1")
    press(table, "Next puzzle")
    expect(table.page.locator("#run-length")).to_have_text("1")


def test_a_mistake_from_a_finished_game_is_put_right(visit, server):
    table = visit(390, 760)
    table.practise(WINNABLE)
    table.play(["d"])
    table.button("Finish").click()
    table.button("Yes, finish").click()
    table.expect_text("Finished.")
    eventually(lambda: table.page.goto("/puzzles/") and table.button("Put one right").count())
    press(table, "Put one right")
    expect(table.page.locator(".coming")).to_have_count(0)
    table.play(["x4", "d"])
    table.expect_text("This one won’t come back.")
    assert faults(table.page) == []
