"""Whatever arrives on a socket or as a deck is read or refused. FUZZ=50 tries 50 times more."""

import json
import os
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine import ALL_CARDS, NotationError, parse_deck, parse_start
from game.play import protocol
from game.play.models import LogEntry
from tests.support.decks import WINNABLE

EFFORT = int(os.environ.get("FUZZ", 1))
VALUES = [None, True, -1, 2**64, 1.5, "", "d", "x9", "m11", "\0", "\ud800", [], {}, [[]], "é" * 600]

values = st.recursive(
    st.sampled_from(VALUES) | st.text(), lambda inner: st.lists(inner, max_size=2)
)
messages = st.fixed_dictionaries(
    {"type": st.sampled_from(["move", "finish"]) | values},
    optional={"move": values, "version": st.integers() | values},
)


@settings(max_examples=150 * EFFORT)
@given(messages.map(json.dumps) | st.text())
def test_a_message_is_read_or_refused(text):
    try:
        version = protocol.read(text).version
    except protocol.BadMessageError as error:
        assert str(error).encode()  # noqa: PT017 - either outcome is right
    else:
        assert json.loads(text)["version"] == version


@settings(max_examples=150 * EFFORT)
@given(st.lists(st.tuples(st.integers(0, 160), st.integers(0, 4), st.text(max_size=3)), max_size=3))
def test_a_damaged_deck_is_refused_or_still_whole(edits):
    text = WINNABLE
    for at, cut, new in edits:
        text = text[:at] + new + text[at + cut :]
    for parse in (parse_deck, parse_start):
        try:
            parse(text)
        except NotationError:
            continue
        assert "/" in text or sorted(parse_deck(text)) == sorted(ALL_CARDS)


async def test_a_socket_answers_every_message_and_stores_only_those_it_accepts(
    game, connect, any_pace
):
    chance, socket, accepted = random.Random(1), await connect(game), []
    for _ in range(min(300 * EFFORT, 5000)):
        sound = {"type": "move", "move": chance.choice(socket.state["legal"])}
        message = {**sound, "version": socket.state["version"]}
        for field in chance.sample([*message, "other"], chance.randrange(3)):
            message[field] = chance.choice(VALUES)
        text = json.dumps(message)
        await socket.send_to(
            text[: chance.randrange(1, len(text))] if chance.random() < 0.1 else text
        )
        if (reply := await socket.next())["type"] == "state":
            accepted.append(reply["last"])
        elif reply["code"] == "stale":
            await socket.next()
        else:
            assert reply["code"] in ("malformed", "illegal", "too_large")
    stored = LogEntry.objects.order_by("number").values_list("action", flat=True)
    assert [action async for action in stored] == accepted
    assert len(accepted) > 50
