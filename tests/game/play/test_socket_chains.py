"""An action sent before the previous one was answered applies only where that one led."""

from datetime import timedelta

import pytest
from channels.db import database_sync_to_async as in_thread
from django.db import OperationalError

from game.play import group_commit
from game.play.logs import log_of
from tests.support.decks import WINNABLE, best_line, losing_line
from tests.support.games import play


async def logged(game):
    return [action for _, action, _ in await in_thread(log_of)(game)]


async def send_chain(socket, actions, version=0, chained=False):
    for action in actions:
        message = {"type": "finish"} if action == "finish" else {"type": "move", "move": action}
        await socket.send_json_to({**message, "version": version, "chained": chained})
        version, chained = version + 1, True


async def answers(socket, count):
    """Each error's code, and each state's version."""
    messages = [await socket.next() for _ in range(count)]
    return [message.get("code") or message["version"] for message in messages]


async def test_a_chain_is_played_in_order(game, connect):
    socket = await connect(game)
    await send_chain(socket, line := ["x4", "m24", "u", "d", "finish"])
    assert await answers(socket, 5) == [1, 2, 3, 4, 5]
    assert await logged(game) == line


async def test_a_new_socket_has_nothing_to_chain_to(game, connect):
    await (await connect(game)).act("x4")
    socket = await connect(game)
    await send_chain(socket, ["u"], 1, chained=True)
    assert await answers(socket, 1) == ["skipped"]
    assert (await socket.act("u"))["version"] == 2


@pytest.mark.parametrize("where", ["this process", "another"])
async def test_another_tabs_move_doesnt_stand_in_for_a_stale_action(game, connect, where):
    socket = await connect(game)
    if where == "another":
        await in_thread(play)(game, ["d"])
    else:
        await (await connect(game)).act("d")
        await socket.next()
    await send_chain(socket, ["x4", "u", "d"])
    assert await answers(socket, 4) == ["stale", 1, "skipped", "skipped"]
    assert await logged(game) == ["d"]


async def test_a_chain_doesnt_reach_over_another_tabs_move(game, connect):
    socket = await connect(game)
    await socket.act("x4")
    await (await connect(game)).act("d")
    await send_chain(socket, ["u"], 2, chained=True)
    assert await answers(socket, 2) == [2, "skipped"]


@pytest.mark.parametrize(("action", "code"), [("x1", "illegal"), ("x9", "malformed")])
async def test_a_refusal_breaks_the_chain_until_an_unchained_action(game, connect, action, code):
    socket = await connect(game)
    await send_chain(socket, ["x4", action])
    await send_chain(socket, ["u"], 1, chained=True)
    await send_chain(socket, ["m24", "d"], 1)
    assert await answers(socket, 5) == [1, code, "skipped", 2, 3]


async def test_a_failed_write_breaks_the_chain(game, connect, monkeypatch):
    def fail(steps):
        raise OperationalError("disk I/O error")

    socket = await connect(game)
    with monkeypatch.context() as patch:
        patch.setattr(group_commit, "store", fail)
        await send_chain(socket, ["x4", "d"])
        assert await answers(socket, 2) == ["unavailable", "skipped"]
    await send_chain(socket, ["x4", "d"])
    assert await answers(socket, 2) == [1, 2]


async def test_the_rate_limit_breaks_the_chain(game, connect, monkeypatch):
    monkeypatch.setattr("game.play.flood_guard.BURST", 1)
    monkeypatch.setattr("game.play.flood_guard.MESSAGES_A_SECOND", 0)
    socket = await connect(game)
    await send_chain(socket, ["x4", "d"])
    assert await answers(socket, 2) == [1, "rate_limited"]
    monkeypatch.setattr("game.play.flood_guard.MESSAGES_A_SECOND", 10**9)
    await send_chain(socket, ["d"], 1, chained=True)
    assert await answers(socket, 1) == ["skipped"]


@pytest.mark.parametrize("line_of", [best_line, losing_line])
async def test_an_ending_breaks_the_chain(game, connect, line_of):
    *before, last = line = line_of(WINNABLE)
    await in_thread(play)(game, before)
    socket = await connect(game)
    await send_chain(socket, [last, "u"], len(before))
    assert await answers(socket, 2) == [len(line), "skipped"]
    assert (await socket.act("u"))["status"] == "playing"


async def test_the_days_closing_breaks_the_chain(game, connect, noon):
    socket = await connect(game)
    noon.shift(timedelta(days=1))
    await send_chain(socket, ["x4", "d"])
    assert await answers(socket, 3) == ["stale", 1, "skipped"]
    assert await logged(game) == ["expire"]


async def test_an_unchained_action_goes_by_its_version_alone(game, connect):
    socket = await connect(game)
    assert (await socket.act("x1"))["code"] == "illegal"
    await in_thread(play)(game, ["d"])
    assert (await socket.act("u", 1))["version"] == 2
