"""Live feeds: sockets that only send, whenever something in the database has changed.

Each process has one loop for each feed. It reads every watched topic, and sends those that have
changed. So the database work doesn't grow with the number of sockets, they can be on any process,
and Redis isn't needed. docs/architecture.md shows how to add a feed.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Collection, Hashable, Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any, NamedTuple

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError
from django.db import connection
from pydantic_core import to_json

from game.common.consumers import CloseCode, SocketConsumer
from game.common.refusals import RefusedError

_logger = logging.getLogger(__name__)
_SENDS_BETWEEN_PAUSES = 3
#: How often a socket that asks for it is told that the feed is alive. feed.js waits 10 s.
_PULSE_SECONDS = 3


class State(NamedTuple):
    #: The message's fields. It is sent when one has changed, and never if this is empty.
    fields: Mapping[str, Any]
    #: Sent along with ``fields`` but never compared, since they change all the time.
    clocks: Mapping[str, Any] = {}
    #: The topic has ended, so its sockets are closed after this.
    is_last: bool = False
    #: Sockets that may no longer follow the topic. They are closed, and sent nothing.
    barred: Collection[Any] = ()


#: The sockets of each topic.
Watchers = Mapping[Any, frozenset[Any]]


class Feed:
    def __init__(
        self,
        kind: str,
        read: Callable[[Watchers], Mapping[Any, State]],
        seconds: float,
        bulky: Collection[str] = (),
    ) -> None:
        """``kind`` is the messages' type. A ``bulky`` field is left out while it is unchanged.

        ``read`` runs every ``seconds`` on the feed's own thread, and once more after the last
        socket has gone. It may skip a topic, unless that topic has a new socket.
        """
        self._kind, self._read, self._seconds, self._bulky = kind, read, seconds, bulky
        self._thread = ThreadPoolExecutor(1, f"{kind}-feed")
        self._watchers: dict[Hashable, set[FeedConsumer]] = {}
        self._latest: dict[Hashable, Mapping[str, Any]] = {}
        self._running: asyncio.Task[None] | None = None

    def add(self, watcher: "FeedConsumer") -> None:
        self._watchers.setdefault(watcher.topic, set()).add(watcher)
        if self._running is None or self._running.done():
            self._running = asyncio.create_task(self._run())

    def remove(self, watcher: "FeedConsumer") -> None:
        self._watchers.get(watcher.topic, set()).discard(watcher)
        if not self._watchers.get(watcher.topic):
            self._watchers.pop(watcher.topic, None)
            self._latest.pop(watcher.topic, None)

    async def _run(self) -> None:
        loop, pulsed = asyncio.get_running_loop(), time.monotonic()
        while True:
            began = time.monotonic()
            watchers = {topic: frozenset(each) for topic, each in self._watchers.items()}
            try:
                states = await loop.run_in_executor(self._thread, self._read_on_thread, watchers)
                for topic in states.keys() & watchers.keys():
                    await self._send(topic, states[topic], watchers[topic])
                if began - pulsed >= _PULSE_SECONDS:
                    pulsed = began
                    await _send_pulse(watchers)
                if not (watchers or self._watchers):
                    return
            except Exception:  # if the loop ended, its sockets would stay open and look live
                _logger.exception("Couldn't read the %s feed.", self._kind)
                await asyncio.sleep(1)
            await asyncio.sleep(max(0.005, began + self._seconds - time.monotonic()))

    def _read_on_thread(self, watchers: Watchers) -> Mapping[Any, State]:
        """The thread keeps its connection until a read fails or nobody is watching."""
        keep_connection = False
        try:
            states, keep_connection = self._read(watchers), bool(watchers)
            return states
        finally:
            if not keep_connection:
                connection.close()

    async def _send(self, topic: Hashable, state: State, watchers: frozenset[Any]) -> None:
        for watcher in state.barred:
            await watcher.hang_up(CloseCode.GONE)
        if topic not in self._watchers:
            return
        before, self._latest[topic] = self._latest.get(topic, {}), state.fields
        if state.fields:
            whole = {"type": self._kind, **state.fields, **state.clocks}
            newcomers = {each for each in watchers if not each.has_state}
            if state.fields != before:
                same = {name for name in self._bulky if before.get(name) == whole.get(name)}
                await _tell_all(watchers - newcomers, whole, left_out=same)
            await _tell_all(newcomers, whole, left_out=set())
        if state.is_last:
            for watcher in watchers:
                await watcher.hang_up(CloseCode.GONE)


async def _send_pulse(watchers: Watchers) -> None:
    sockets = chain.from_iterable(watchers.values())
    wanting = [each for each in sockets if each.has_state and "pulse" in each.query]
    await _tell_all(wanting, {"type": "pulse"}, left_out=set())


async def _tell_all(watchers: Collection[Any], message: object, left_out: set[str]) -> None:
    text = to_json(message, exclude=left_out).decode() if watchers else ""
    for count, watcher in enumerate(watchers, 1):
        await watcher.tell(text)
        if count % _SENDS_BETWEEN_PAUSES == 0:
            await asyncio.sleep(0)  # lets players' moves go in between


class FeedConsumer(SocketConsumer):
    feed: Feed
    topic: Hashable = None
    #: Whether it has been sent a whole state, and so needs only changes.
    has_state = False
    _open = True

    def find_topic(self) -> Hashable:
        """Runs on a database thread. A ``RefusedError`` closes the socket."""
        raise NotImplementedError

    async def connect(self) -> None:
        await self.accept()
        try:
            self.topic = await database_sync_to_async(self.find_topic, thread_sensitive=False)()
        except DatabaseError:
            await self.hang_up(CloseCode.UNAVAILABLE)
        except RefusedError as error:
            await self.hang_up(CloseCode.FLOODING if error.retry_after else CloseCode.GONE)
        else:
            self.feed.add(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.hang_up(CloseCode.FLOODING)

    async def tell(self, text: str) -> None:
        self.has_state = True
        try:
            if self._open:
                await self.send(text)
        except Exception as error:  # the other sockets must go on
            if "closed protocol" not in str(error):  # Daphne's words for a socket that is closing
                _logger.error("Couldn't send %d characters: %r", len(text), error)
            await self.hang_up(CloseCode.UNAVAILABLE)

    async def hang_up(self, code: CloseCode) -> None:
        was_open = self._open
        self.leave()
        if was_open:
            await self.close(code.value)

    def leave(self) -> None:
        self._open = False
        self.feed.remove(self)
