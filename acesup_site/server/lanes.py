"""A lane: a few threads that run a WSGI application, and the queues of requests that wait for them.

Under ASGI, Django gives each request a new thread and connection. That costs more than most pages
do, and in a rush hundreds of threads would take turns with the one that answers moves.
"""

import asyncio
import time
from asyncio import FIRST_COMPLETED
from contextlib import AsyncExitStack
from typing import Any, NamedTuple

from a2wsgi import WSGIMiddleware

from game.common import pressure

#: A turn of the event loop that takes longer than this had a backlog of moves or connections.
_SHORT_TURN_SECONDS = 0.003
#: So many waiting requests are more than one browser sends.
_CROWD = 10


class Queue(NamedTuple):
    """How many requests may wait, and for how long."""

    places: int
    seconds: float


class BusyError(Exception):
    """The request wasn't run: its queue was full, it waited too long, or its client left."""


class Lane:
    def __init__(
        self, application: Any, threads: int, *queues: Queue, gives_way: bool = True
    ) -> None:
        """The first request of each later queue waits at the back of the queue before it.

        A lane that ``gives_way`` starts a request only while the event loop has no backlog.
        """
        self._run: Any = WSGIMiddleware(application, threads, send_queue_size=0)
        self._threads = asyncio.Semaphore(threads)
        self._queues = list(queues)
        self._fronts = [asyncio.Lock() for _ in queues[1:]]
        self._waiting = [0] * len(queues)
        self._gives_way = gives_way

    def count_waiting(self) -> int:
        return sum(self._waiting)

    async def serve(self, scope: Any, receive: Any, send: Any, rank: int = 0) -> None:
        """Run the request in its turn in queue number ``rank``, or raise ``BusyError``."""
        body = await _read_body(receive)
        await self._take_thread(receive, rank)

        async def receive_body() -> dict[str, Any]:
            return {"type": "http.request", "body": body}

        running = asyncio.create_task(self._run(_with_length(scope, len(body)), receive_body, send))
        running.add_done_callback(lambda _: self._threads.release())
        try:
            await asyncio.shield(running)
        finally:
            await running  # its thread can't be cancelled, and needs the loop in order to end

    async def _take_thread(self, receive: Any, rank: int) -> None:
        queue = self._queues[rank]
        if self._waiting[rank] >= queue.places:
            raise BusyError
        self._waiting[rank] += 1
        turn = asyncio.create_task(self._acquire(rank))
        # Nobody's clock may start after they have closed the tab.
        leaving = asyncio.ensure_future(receive())
        try:
            await asyncio.wait([turn, leaving], timeout=queue.seconds, return_when=FIRST_COMPLETED)
        finally:
            is_too_late = turn.cancel()
            leaving.cancel()
            self._waiting[rank] -= 1
        if self.count_waiting() >= _CROWD:
            pressure.press()
        if is_too_late:
            raise BusyError

    async def _acquire(self, rank: int) -> None:
        async with AsyncExitStack() as held:
            for front in reversed(self._fronts[:rank]):
                await held.enter_async_context(front)
            await self._threads.acquire()
        try:
            while self._gives_way and await _time_a_turn() > _SHORT_TURN_SECONDS:
                pass
        except asyncio.CancelledError:
            self._threads.release()
            raise


async def _time_a_turn() -> float:
    began = time.monotonic()
    await asyncio.sleep(0)
    return time.monotonic() - began


async def _read_body(receive: Any) -> bytes:
    parts = []
    while (message := await receive())["type"] == "http.request":
        parts.append(message.get("body", b""))
        if not message.get("more_body"):
            return b"".join(parts)
    raise BusyError


def _with_length(scope: Any, length: int) -> dict[str, Any]:
    """A chunked request has no Content-Length, and WSGI would take its body to be empty."""
    headers = [each for each in scope["headers"] if each[0] != b"content-length"]
    return {**scope, "headers": [*headers, (b"content-length", b"%d" % length)]}
