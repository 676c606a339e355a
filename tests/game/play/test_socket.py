import asyncio
import threading
from datetime import timedelta

import pytest
from channels.db import database_sync_to_async as in_thread
from django.db import OperationalError

from game.engine import STANDARD, parse_deck
from game.play import group_commit, live_games
from game.play.logs import log_of
from game.play.models import Ending, LogEntry
from game.play.new_games import start_practice
from leaderboard.tasks import verify
from tests.support.decks import WINNABLE, best_line, deck_starting, losing_line
from tests.support.games import play


async def logged(game):
    return [action for _, action, _ in await in_thread(log_of)(game)]


async def test_a_state_comes_on_connecting_and_after_each_action(game, connect, noon):
    socket = await connect(game)
    assert socket.state == {
        "type": "state",
        "version": 0,
        "columns": [["4D"], ["AS"], ["8C"], ["4C"]],
        "stock": 48,
        "cards_left": 52,
        "status": "playing",
        "legal": ["d", "x4"],
        "last": None,
        "auto": [],
        "discard": None,
        "gone": [],
        "undos": 0,
        "peeked": False,
        "ended_version": None,
        "best": None,
        "at_ms": 0,
        "clock_ms": 0,
    }
    noon.shift(timedelta(seconds=2))
    state = await socket.act("x4")
    assert (state["version"], state["cards_left"], state["discard"]) == (1, 51, "4C")
    assert state["gone"] == ["4C"]
    assert state["legal"] == ["d", "m14", "m24", "m34", "u"]

    noon.shift(timedelta(seconds=1))
    state = await socket.act("u")
    assert (state["version"], state["cards_left"], state["clock_ms"]) == (2, 52, 3000)


async def test_a_move_is_not_acknowledged_until_it_is_committed(game, connect, monkeypatch):
    may_write, store = threading.Event(), group_commit.store
    monkeypatch.setattr(group_commit, "store", lambda steps: may_write.wait(30) and store(steps))
    socket = await connect(game)
    await socket.send_json_to({"type": "move", "move": "d", "version": 0})
    assert await socket.receive_nothing(0.2)
    may_write.set()
    assert (await socket.next())["version"] == 1
    assert await logged(game) == ["d"]


async def test_a_failed_write_is_not_acknowledged_and_can_be_sent_again(game, connect, monkeypatch):
    def fail(steps):
        raise OperationalError("disk I/O error")

    socket = await connect(game)
    with monkeypatch.context() as patch:
        patch.setattr(group_commit, "store", fail)
        assert (await socket.act("d"))["code"] == "unavailable"
    assert (await socket.act("d"))["version"] == 1
    assert await logged(game) == ["d"]


async def test_a_move_sent_twice_applies_once(game, connect):
    socket = await connect(game)
    state = await socket.act("d", 0)
    assert (await socket.act("d", 0))["code"] == "stale"
    assert await socket.next() == state
    assert await logged(game) == ["d"]


async def test_reconnecting_continues_the_game_on_the_same_clock(game, connect, noon):
    first = await connect(game)
    for action in ["x4", "d", "u"]:
        await first.act(action)
    await first.disconnect()
    noon.shift(timedelta(minutes=5))
    assert (await connect(game)).state == {**first.state, "clock_ms": 300_000}


async def test_a_second_tab_sees_the_moves_and_only_one_of_two_at_once_applies(game, connect):
    tabs = [await connect(game), await connect(game)]
    assert await tabs[0].act("x4") == await tabs[1].next()
    await asyncio.gather(*(tab.act("d") for tab in tabs))
    assert await logged(game) == ["x4", "d"]
    assert [tab.state["version"] for tab in tabs] == [2, 2]


async def test_moves_made_in_another_process_are_caught_up_with(game, connect):
    socket = await connect(game)
    await in_thread(play)(game, ["x4"])
    assert (await socket.act("d", 0))["code"] == "stale"
    assert (await socket.next())["last"] == "x4"

    await in_thread(play)(game, ["d"])
    # Against the position that this process remembers, the move would be illegal.
    assert (await socket.act("x2", 1))["code"] == "stale"
    assert (await socket.next())["version"] == 2

    await in_thread(play)(game, ["u"])
    assert (await socket.act("m14", 3))["version"] == 4
    assert await logged(game) == ["x4", "d", "u", "m14"]


async def test_every_ending_is_submitted_by_itself(game, connect, any_pace, queued):
    socket = await connect(game)
    lost = losing_line(WINNABLE)
    for action in lost:
        await socket.act(action)
    assert (socket.state["status"], socket.state["legal"]) == ("stuck", ["u"])
    for action in ["u"] * len(lost) + list(best_line(WINNABLE)):
        await socket.act(action)
    assert (socket.state["status"], socket.state["cards_left"]) == ("won", 4)
    assert [task for task in queued if task != ("coach.review",)] == [("leaderboard.verify",)] * 2

    await in_thread(verify)()
    result = await socket.next()
    assert (result["type"], result["status"], result["players"]) == ("result", "verified", 1)
    assert (result["best"]["rank"], result["best"]["peeked"]) == (1, True)


async def test_finish_closes_the_game_for_good(game, connect):
    socket = await connect(game)
    state = await socket.act("finish")
    assert (state["status"], state["cards_left"], state["legal"]) == ("closed", 52, [])
    for action in ["d", "u", "finish"]:
        assert (await socket.act(action))["code"] == "closed"
    assert (await socket.act("finish", 0))["code"] == "stale"
    assert (await connect(game)).state["status"] == "closed"
    assert await Ending.objects.acount() == 1


async def test_a_deck_that_opens_with_the_aces_is_won_at_once(game, connect):
    deck = parse_deck(deck_starting("AC AD AH AS"))
    practice = await in_thread(start_practice)(game.player, STANDARD, deck)
    assert (await connect(practice)).state["status"] == "won"
    assert (await Ending.objects.aget()).version == 0


async def test_a_full_game_can_still_be_finished_and_ranked(game, connect):
    await in_thread(play)(game, ["x4", "u"] * 2499 + ["x4"])
    socket = await connect(game)
    state = await socket.act("d")
    assert (state["version"], state["legal"]) == (5000, [])
    assert (await socket.act("u"))["code"] == "game_full"
    assert (await socket.act("finish"))["status"] == "closed"
    await in_thread(verify)()
    assert (await socket.next())["best"]["cards_left"] == 51
    assert await LogEntry.objects.acount() == 5001


async def test_one_socket_too_many_closes_the_oldest(game, connect):
    sockets = [await connect(game) for _ in range(live_games.MOST_SOCKETS_A_GAME + 1)]
    assert await sockets[0].receive_output(30) == {"type": "websocket.close", "code": 4409}
    assert await sockets[-1].act("d") == await sockets[1].next()


async def test_a_game_is_forgotten_when_its_last_socket_closes(game, connect):
    socket = await connect(game)
    assert list(live_games.live_games._games) == [game.pk]
    await socket.disconnect()
    assert not live_games.live_games._games


async def test_a_slow_query_elsewhere_doesnt_hold_up_moves(game, connect):
    socket, may_return = await connect(game), threading.Event()
    slow_query = asyncio.create_task(in_thread(may_return.wait)(60))
    await asyncio.sleep(0)
    try:
        assert (await socket.act("d"))["version"] == 1
        assert not slow_query.done()
    finally:
        may_return.set()
        await slow_query


async def test_the_state_keeps_the_best_ending(game, connect, noon):
    noon.shift(timedelta(seconds=5))
    won = await in_thread(play)(game, best_line(WINNABLE))
    socket = await connect(game)
    noon.shift(timedelta(seconds=5))
    await socket.act("u")
    state = await socket.act("finish")
    assert (state["best"], state["ended_version"]) == (
        {"cards_left": 4, "at_ms": 5000},
        won.version + 2,
    )


async def test_an_action_sent_as_the_tab_closes_still_counts(game, connect):
    socket = await connect(game)
    await socket.send_json_to({"type": "move", "move": "d", "version": 0})
    await socket.send_json_to({"type": "finish", "version": 1})
    await socket.disconnect(timeout=30)
    assert await logged(game) == ["d", "finish"]


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        (lambda game: game.player.delete(), 4404),
        (lambda game: game.log.create(number=1, action="x2", at_ms=0), 4422),
        (lambda game: game.log.create(number=1, action="zz", at_ms=0), 4422),
    ],
    ids=["deleted", "illegal entry", "unreadable entry"],
)
async def test_a_game_that_cant_go_on_closes_its_socket(game, connect, fault, code):
    socket = await connect(game)
    await in_thread(fault)(game)
    await socket.send_json_to({"type": "move", "move": "d", "version": 0})
    assert await socket.receive_output(30) == {"type": "websocket.close", "code": code}
