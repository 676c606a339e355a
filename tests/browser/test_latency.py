"""The page plays ahead of the server, and comes back into line with it."""

import random

import pytest
from playwright.sync_api import expect

from game.engine import RULE_SETS, History, Status, parse_start
from tests.support.decks import WINNABLE, deck_starting
from tests.support.sockets import HeldReplies
from tests.support.table_page import TablePage


def test_cards_move_before_any_reply_and_later_taps_wait_their_turn(visit):
    table = visit()
    held = HeldReplies(table.page)
    table.practise(WINNABLE)
    with held:
        table.page.keyboard.type("424")
        assert table.columns() == [["4D"], [], ["8C"], ["AS"]]
        table.page.keyboard.type("ud4")
        expect(table.button("Face-down card")).to_have_count(4)
        table.expect_version(0)
    table.expect_version(5)
    assert table.columns() == [["4D", "AD"], ["AS", "9S"], ["8C", "7S"], []]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=str)
def test_the_forecast_is_what_the_engine_does(visit, rules):
    chance, cases = random.Random(4), []
    for _ in range(40):
        game = History.start(parse_start(" ".join(chance.sample(WINNABLE.split(), 52))), rules)
        while game.status is Status.PLAYING:
            legal = sorted(rules.legal_actions(game.position), key=str)
            action = chance.choices(legal, [9 if str(a)[0] == "x" else 1 for a in legal])[0]
            before, game = game, game.play(action)
            if str(action) != "d" and game.status is Status.PLAYING:
                cases.append((as_table(before), str(action), as_table(game)))
    assert {action[0] for _, action, _ in cases} == {"x", "m"}

    table = visit()
    table.practise(WINNABLE, rules.name)
    forecasts = table.page.evaluate(
        """async cases => {
            const { forecast } = await import("/static/play/forecast.js");
            return cases.map(([table, action]) => {
                const { columns, stock, cards_left, legal } = forecast(table, action);
                return { columns, stock, cards_left, legal: legal.sort() };
            });
        }""",
        cases,
    )
    assert forecasts == [after for _, _, after in cases]


def as_table(game):
    return {
        "columns": [list(map(str, column)) for column in game.position.columns],
        "stock": len(game.position.stock),
        "cards_left": game.cards_left,
        "legal": sorted(map(str, game.legal_actions())),
    }


def test_a_move_from_another_tab_overrules_those_played_ahead(visit):
    table = visit()
    held = HeldReplies(table.page)
    table.practise(WINNABLE)
    other = TablePage(table.page.context.new_page())
    other.page.goto(table.page.url)
    other.expect_version(0)
    with held:
        other.play(["d"])
        table.page.keyboard.type("424")
    table.expect_version(1)
    table.expect_text("moved on in another tab")
    assert table.columns() == other.columns()
    table.play(["x4"])


def test_until_the_first_state_the_table_says_that_it_is_loading(visit):
    table = visit()
    with HeldReplies(table.page):
        table.page.goto("/")
        table.button("Play").click()
        table.expect_text("Dealing…")
        expect(table.button("Deal")).to_be_disabled()
    expect(table.button("Deal")).to_be_enabled()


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


def test_an_undo_made_before_an_ending_is_known_still_stands(visit):
    table = visit()
    held = HeldReplies(table.page)
    table.practise(deck_starting("AS 2S AH AD 3C AC 5C 4C"))
    table.page.keyboard.type("2d14")
    table.expect_version(4)
    with held:
        table.page.keyboard.type("31u")  # the win, a refused tap, and Undo
    table.expect_version(6)
    assert table.columns()[2] == ["AH", "5C"]


def test_a_silent_server_is_noticed_and_finish_outlasts_the_wait(visit):
    table = visit()
    held = HeldReplies(table.page)
    table.practise(WINNABLE)
    with held:
        table.page.keyboard.type("d")
        table.expect_text("Waiting for the server")
        table.expect_text("Reconnecting")
        table.page.keyboard.type("4")
        table.expect_text("That wasn’t played")
        table.button("Finish").click()
        table.button("Yes, finish").click()
    table.expect_text("Finished.")
    table.expect_version(2)
