"""What the socket refuses. None of it changes the game."""

import asyncio
import json
import threading
import uuid

import pytest
from channels.db import database_sync_to_async as in_thread
from hypothesis import given
from hypothesis import strategies as st

from game.play import group_commit, protocol
from game.play.flood_guard import BURST, FloodGuard, Verdict
from game.play.models import LogEntry
from tests.support.games import new_player

BAD_MESSAGES = [
    ("", "malformed", "Invalid JSON"),
    ("deal", "malformed", "Invalid JSON"),
    ("[" * 1000, "malformed", "Invalid JSON"),
    ("[]", "malformed", "object"),
    ('{"move": "d", "version": 0}', "malformed", "type"),
    ('{"type": "cheat", "version": 0}', "malformed", "'move', 'finish'"),
    ('{"type": "move", "move": "d"}', "malformed", "version"),
    ('{"type": "move", "move": "d", "version": "0"}', "malformed", "version"),
    ('{"type": "move", "move": "d", "version": false}', "malformed", "version"),
    ('{"type": "move", "move": "d", "version": 0, "chained": 1}', "malformed", "chained"),
    ('{"type": "move", "move": 4, "version": 0}', "malformed", "move"),
    ('{"type": "move", "move": "x9", "version": 0}', "malformed", "'x9' is not an action"),
    ('{"type": "move", "move": "\\ud800", "version": 0}', "malformed", "Invalid JSON"),
    ('{"type": "move", "move": "expire", "version": 0}', "malformed", "not an action"),
    (b'{"type": "move", "move": "d", "version": 0}', "malformed", "binary"),
    ('{"type": "move", "move": "x1", "version": 0}', "illegal", "higher diamond"),
    ('{"type": "move", "move": "u", "version": 0}', "illegal", "nothing to undo"),
    ('{"type": "move", "move": "d", "version": 0}'.ljust(1025), "too_large", "1024 bytes"),
    ('{"type": "finish", "version": 0, "pad": "' + "é" * 600 + '"}', "too_large", "1024 bytes"),
]


async def test_a_bad_message_gets_a_named_error(game, connect):
    socket = await connect(game)
    for message, code, cause in BAD_MESSAGES:
        kind = "bytes" if isinstance(message, bytes) else "text"
        await socket.send_input({"type": "websocket.receive", kind: message})
        error = await socket.next()
        assert (error["type"], error["code"]) == ("error", code), message
        assert cause in error["message"]
    assert not await LogEntry.objects.aexists()
    await socket.send_to('{"type": "move", "move": "d", "version": 0}'.ljust(1024))
    assert (await socket.next())["version"] == 1


@pytest.mark.parametrize("version", [-1, 1, 10**30])
async def test_any_other_version_is_stale_and_the_state_follows(game, connect, version):
    socket = await connect(game)
    assert (await socket.act("d", version))["code"] == "stale"
    assert (await socket.next())["version"] == 0


@given(
    st.dictionaries(
        st.sampled_from(["type", "move", "version"]),
        st.sampled_from(["move", "finish", "d", 0]) | st.text() | st.floats() | st.lists(st.none()),
    )
)
def test_any_message_is_read_or_named_as_bad(message):
    try:
        action, version, _ = protocol.read(json.dumps(message))
    except protocol.BadMessageError as error:
        refusal = error.code
    else:
        refusal = None
        assert version == message["version"]
        assert str(action) in (message["type"], str(message.get("move")).strip().lower())
    assert refusal in (None, "malformed", "too_large")


async def test_a_flood_is_refused_and_then_closed(game, connect, monkeypatch):
    monkeypatch.setattr("game.play.flood_guard.MESSAGES_A_SECOND", 0)  # however slow this machine
    socket = await connect(game)
    for _ in range(BURST):
        assert (await socket.act("x1"))["code"] == "illegal"
    for _ in range(BURST):
        assert (await socket.act("d"))["code"] == "rate_limited"
    for _ in range(2):
        await socket.send_json_to({"type": "move", "move": "d", "version": 0})
    assert await socket.receive_output(30) == {"type": "websocket.close", "code": 4429}
    assert await socket.receive_nothing()
    assert not await LogEntry.objects.aexists()


async def test_a_flood_is_seen_even_while_the_database_is_slow(game, connect, monkeypatch):
    may_write, store = threading.Event(), group_commit.store
    monkeypatch.setattr(group_commit, "store", lambda steps: may_write.wait(30) and store(steps))
    monkeypatch.setattr("game.play.flood_guard.MESSAGES_A_SECOND", 0)
    socket = await connect(game)
    for version in range(1000):
        await socket.send_json_to({"type": "move", "move": "du"[version % 2], "version": version})
    async with asyncio.timeout(20):
        while not socket.input_queue.empty():
            await asyncio.sleep(0.01)
    may_write.set()
    while (await socket.receive_output(30))["type"] != "websocket.close":
        pass
    assert await LogEntry.objects.acount() == BURST


@pytest.mark.parametrize(
    ("a_second", "verdicts"),
    [(30, {Verdict.ALLOW}), (35, {Verdict.ALLOW, Verdict.REFUSE}), (100, set(Verdict))],
)
def test_thirty_a_second_can_be_kept_up_and_no_more(a_second, verdicts):
    guard = FloodGuard(0)
    judged = [guard.judge(count / a_second) for count in range(60 * a_second)]
    assert set(judged) == verdicts
    assert judged.count(Verdict.ALLOW) <= 60 * 30 + BURST


async def test_only_a_games_own_player_gets_its_socket(game, connect):
    assert await connect(game, player=None) is None
    assert await connect(game, player=await in_thread(new_player)()) is None
    assert await connect(game, path=f"/ws/games/{uuid.uuid4()}/") is None
    assert await connect(game, path="/ws/anything") is None


@pytest.mark.parametrize(
    "origin",
    [None, "null", "http://example.com", "http://localhost:8001", "https://localhost:8000"],
)
async def test_another_origin_is_refused(game, connect, origin):
    assert await connect(game, origin=origin) is None


async def test_an_unknown_host_name_is_refused(game, connect):
    assert await connect(game, origin="http://example.com", host="example.com") is None


async def test_the_operator_can_trust_a_proxys_origin(game, connect, settings):
    settings.ALLOWED_HOSTS = ["example.com"]
    settings.CSRF_TRUSTED_ORIGINS = ["https://example.com"]
    assert await connect(game, origin="https://example.com", host="example.com")
