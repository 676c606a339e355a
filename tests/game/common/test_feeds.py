"""A third feed, made as docs/architecture.md says to."""

import asyncio

import pytest
from channels.testing import WebsocketCommunicator

from game.common.feeds import Feed, FeedConsumer, State
from game.common.refusals import RefusedError

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def events():
    """The state of each topic, or the error that reading it raises once."""
    return {"a": State({"round": 1, "names": ["A"]}, {"in_ms": 9}), "b": State({"round": 7})}


@pytest.fixture
def reads():
    return []


@pytest.fixture
async def watch(events, reads):
    def read(topics):
        reads.append({topic: len(sockets) for topic, sockets in topics.items()})
        if error := events.pop("error", None):
            raise error
        return {topic: events[topic] for topic in topics}

    class EventConsumer(FeedConsumer):
        feed = Feed("event", read, seconds=0.01, bulky=["names"])

        def find_topic(self):
            if (topic := self.scope["path"].strip("/")) not in events:
                raise RefusedError("There is no such event.", 404)
            return topic

    sockets = []

    async def watch(topic, query=""):
        socket = WebsocketCommunicator(EventConsumer.as_asgi(), f"/{topic}/?{query}")
        sockets.append(socket)
        await socket.connect(30)
        return socket

    yield watch
    for socket in sockets:
        await socket.disconnect(timeout=30)
    if running := EventConsumer.feed._running:
        await asyncio.wait_for(running, 30)  # it ends once nobody is watching
        assert reads[-1] == {}


async def test_a_socket_gets_the_whole_state_and_then_only_changes(watch, events):
    first = await watch("a")
    whole = {"type": "event", "round": 1, "names": ["A"], "in_ms": 9}
    assert await first.receive_json_from(30) == whole

    # A second socket is answered from a later read, in which only the clock has changed.
    events["a"] = events["a"]._replace(clocks={"in_ms": 8})
    assert await (await watch("a")).receive_json_from(30) == whole | {"in_ms": 8}

    events["a"] = State({"round": 2, "names": ["A"]})
    assert await first.receive_json_from(30) == {"type": "event", "round": 2}
    events["a"] = State({"round": 2, "names": ["A", "B"]})
    assert (await first.receive_json_from(30))["names"] == ["A", "B"]


async def test_only_a_socket_that_asks_gets_pulses(watch, events, monkeypatch):
    monkeypatch.setattr("game.common.feeds._PULSE_SECONDS", 0.02)
    plain, asking = await watch("b"), await watch("b", "pulse=1")
    assert (await plain.receive_json_from(30))["round"] == 7
    types = [(await asking.receive_json_from(30))["type"] for _ in range(3)]
    assert types == ["event", "pulse", "pulse"]
    events["b"] = State({"round": 8})
    assert (await plain.receive_json_from(30))["round"] == 8


async def test_one_read_serves_every_socket_of_every_topic(watch, reads):
    sockets = [await watch(topic) for topic in "aab"]
    assert [(await each.receive_json_from(30))["round"] for each in sockets] == [1, 1, 7]
    assert {"a": 2, "b": 1} in reads


async def test_an_ended_or_unknown_topic_closes_its_sockets(watch, events):
    socket = await watch("b")
    await socket.receive_json_from(30)
    events["b"] = State({"round": 8}, is_last=True)
    assert (await socket.receive_json_from(30))["round"] == 8
    for each in (socket, await watch("unknown")):
        assert (await each.receive_output(30))["code"] == 4404


async def test_a_failed_read_is_logged_and_the_feed_goes_on(watch, events, caplog):
    events["error"] = OSError("away")
    assert (await (await watch("b")).receive_json_from(30))["round"] == 7
    assert "Couldn't read the event feed." in caplog.text
