"""Several actions are on their way at once. None is played twice, or on cards that nobody saw."""

import pytest
from playwright.sync_api import expect

from game.engine import STANDARD, History, parse_action, parse_start
from tests.support.decks import HARD, WINNABLE, best_line
from tests.support.sockets import HeldActions

LATEST_GAME = "(SELECT max(id) FROM play_game)"


@pytest.fixture
def start(visit):
    """A table after some actions, with its next ones held, and another tab on the same game."""

    def start(deck=WINNABLE, played=()):
        table = visit()
        held = HeldActions(table.page)
        table.practise(deck)
        table.play(played)
        other = table.another_tab()
        other.expect_version(len(played))
        held.hold()
        return table, held, other

    return start


def log(server):
    query = f"SELECT action FROM play_logentry WHERE game_id = {LATEST_GAME} ORDER BY number"
    return [action for (action,) in server.sql(query)]


def store(server, actions):
    """As another server process would."""
    latest = f"FROM play_logentry WHERE game_id = {LATEST_GAME}"
    [(version, at_ms)] = server.sql(f"SELECT count(*), coalesce(max(at_ms), 0) {latest}")
    insert = "INSERT INTO play_logentry (game_id, number, action, at_ms)"
    for number, action in enumerate(actions, version + 1):
        server.sql(f"{insert} VALUES ({LATEST_GAME}, ?, ?, ?)", number, action, at_ms)


def expect_no_loss_claimed(table):
    expect(table.page.locator("#message")).not_to_contain_text("another tab")
    expect(table.page.locator("#message")).not_to_contain_text("got through")


def test_sixteen_actions_are_sent_before_any_is_answered(start, server):
    table, held, _ = start()
    line = ["x4", "u"] * 10
    table.type(line)
    assert held.wait_for(16) == line[:16]
    held.release()
    table.expect_version(20)
    assert log(server) == line


def test_a_reload_says_that_taps_behind_a_deal_were_dropped(start, server):
    table, held, _ = start()
    table.type(["d", "d"])
    assert held.wait_for(1) == ["d"]
    table.page.reload()
    held.release()
    table.expect_text("Your last taps weren’t played.")
    assert log(server) == ["d"]
    table.page.reload()
    table.expect_version(1)
    expect(table.page.locator("#message")).to_be_empty()


def test_actions_behind_an_illegal_one_wait_for_its_refusal(start, server):
    table, held, _ = start()
    table.type(["x4", "u", "x1", "x4", "d"])
    assert held.wait_for(3) == ["x4", "u", "x1"]
    held.release()
    table.expect_version(4)
    assert log(server) == ["x4", "u", "x4", "d"]


@pytest.mark.parametrize("code", ["unavailable", "rate_limited"])
def test_a_chain_that_couldnt_be_saved_is_sent_again(start, server, code):
    table, held, _ = start()
    table.type(line := ["x4", "u", "d"])
    assert held.wait_for(3) == line
    held.refuse_first(code)
    held.release()
    table.expect_version(3)
    assert log(server) == line
    expect(table.page.locator("#trouble")).to_be_empty()


def test_an_undo_in_a_chain_doesnt_take_back_another_tabs_move(start, server):
    table, held, other = start()
    table.type(["x4", "u"])
    assert held.wait_for(2) == ["x4", "u"]
    other.play(["d"])
    table.expect_text("moved on in another tab")
    table.expect_version(1)
    held.release()
    table.play(["x4"])
    assert log(server) == ["d", "x4"]


def test_a_chain_goes_on_when_another_tab_plays_its_first_action(start, server):
    table, held, other = start()
    table.type(line := ["x4", "m24", "d"])
    assert held.wait_for(3) == line
    other.play(["x4"])
    table.expect_version(1)
    held.release()
    table.expect_version(3)
    assert log(server) == line
    expect(table.page.locator("#trouble")).to_be_empty()
    expect_no_loss_claimed(table)


@pytest.mark.parametrize("how", ["reconnecting", "reloading"])
@pytest.mark.parametrize("stored", [3, 5])
def test_a_chain_cut_off_part_way_is_played_once(start, server, how, stored):
    table, held, other = start(played=["x4", "m24"])
    table.type(line := ["u", "u", "x4", "m14", "d"])
    assert held.wait_for(5) == line
    held.cut_after(stored)
    other.expect_version(2 + stored)
    if how == "reloading":
        table.page.reload()
    else:
        table.come_back()
    table.expect_version(7)
    assert log(server) == ["x4", "m24", *line]
    expect_no_loss_claimed(table)


def test_a_cut_off_chain_is_dropped_if_another_tab_got_as_far_by_other_moves(start, server):
    table, held, other = start()
    table.type(line := ["x4", "m14", "u", "u"])
    assert held.wait_for(4) == line
    held.cut_after(1)
    other.expect_version(1)
    other.play(["m24"])
    table.come_back()
    table.expect_text("moved on in another tab")
    assert (table.columns(), log(server)) == (other.columns(), ["x4", "m24"])


@pytest.mark.parametrize("is_cut", [False, True])
def test_a_win_in_a_chain_overtakes_the_discards_behind_it_but_not_an_undo(start, server, is_cut):
    winning = best_line(HARD)
    won = History.start(parse_start(HARD), STANDARD).replay(map(parse_action, winning))
    overtaken = str(won.auto_finished[0][0])
    table, held, other = start(HARD)
    store(server, winning[:-2])
    table.come_back()
    table.expect_version(len(winning) - 2)
    table.type(line := [*winning[-2:], overtaken, "u", "u"])
    assert held.wait_for(5) == line
    if is_cut:
        held.cut_after(5)
        other.expect_version(len(winning))
        table.come_back()
    else:
        held.release()
    table.expect_version(len(winning) + 1)
    assert log(server) == [*winning, "u"]
    expect_no_loss_claimed(table)


@pytest.mark.parametrize("stored", [2, 3])
def test_a_game_that_closes_says_so_only_if_actions_were_lost(start, server, stored):
    table, held, other = start()
    table.type(line := ["x4", "m24", "u"])
    assert held.wait_for(3) == line
    held.cut_after(stored)
    other.expect_version(stored)
    store(server, ["expire"])
    table.come_back()
    table.expect_version(stored + 1)
    if stored < len(line):
        table.expect_text("closed before your last moves got through")
    else:
        expect_no_loss_claimed(table)
