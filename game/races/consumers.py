"""The room socket.

One loop in each process reads all of its watched rooms together, and sends those that have changed.
The database is all that it shares with other processes, so racers can be on any of them, and a race
goes on with Redis away.
"""

import asyncio
import io
import itertools
import logging
import time
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from typing import Any

from channels.db import database_sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone
from pydantic_core import to_json

from game.common.consumers import CloseCode
from game.common.feeds import FeedConsumer
from game.common.refusals import RefusedError
from game.races import rooms
from game.races.access import find_room
from game.races.lifecycle import advance_rooms, due_bots
from game.races.snapshots import Snapshot, read_moves

_TICK_SECONDS = 0.1
_HERE_FOR = timedelta(seconds=25)
_RENEW_WITHIN = timedelta(seconds=15)
#: Long enough for a page to be replaced by the next.
_LINGER = timedelta(seconds=2)

_logger = logging.getLogger(__name__)


class _Hub:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "rooms")
        #: By room, each with what it was last sent.
        self._watchers: dict[int, dict[RoomConsumer, dict[str, Any] | None]] = {}
        #: The room and player of each socket that has closed since the last look.
        self._gone: set[tuple[int, int | None]] = set()
        self._running: asyncio.Task[None] | None = None

    def add(self, watcher: "RoomConsumer") -> None:
        self._watchers.setdefault(watcher.room, {})[watcher] = None
        if self._running is None or self._running.done():
            self._running = asyncio.create_task(self._run())

    def remove(self, watcher: "RoomConsumer") -> None:
        watchers = self._watchers.get(watcher.room, {})
        if watcher in watchers:
            del watchers[watcher]
            self._gone.add((watcher.room, watcher.player))
            if not watchers:
                del self._watchers[watcher.room]

    async def _run(self) -> None:
        in_thread = partial(asyncio.get_running_loop().run_in_executor, self._thread)
        known: dict[int, Snapshot] = {}
        for tick in itertools.count():
            if not (self._watchers or self._gone):
                return
            began = time.monotonic()
            known = {room: known[room] for room in self._watchers if room in known}
            due = {room for room in self._watchers if _is_due(known.get(room), room, tick)}
            due |= {room for room, sent in self._watchers.items() if None in sent.values()}
            here = {(room, each.player) for room in due for each in self._watchers[room]}
            gone = {
                (room, player)
                for room, player in self._gone
                if all(each.player != player for each in self._watchers.get(room, ()))
            }
            self._gone = set()
            others = [known[room] for room in known.keys() - due]
            try:
                fresh = {each.room.pk: each for each in await in_thread(_read, here, gone, others)}
                known |= fresh
                for room in due | fresh.keys():
                    await self._send(room, fresh.get(room))
            except Exception:  # every race in this process depends on the loop going on
                _logger.exception("Couldn't read the rooms.")
                self._gone |= gone
                await in_thread(_disconnect)
                await asyncio.sleep(1)
            await asyncio.sleep(max(0.005, began + _TICK_SECONDS - time.monotonic()))

    async def _send(self, room: int, snapshot: Snapshot | None) -> None:
        watchers = self._watchers.get(room, {})
        if snapshot is None or snapshot.is_expired:
            for watcher in list(watchers):
                await watcher.hang_up(CloseCode.GONE)
            return
        public = snapshot.public()
        texts: dict[str, str] = {}
        for watcher, seen in list(watchers.items()):
            if seen != public and watcher in watchers:
                left_out = "members" if seen and seen["members"] == public["members"] else ""
                if left_out not in texts:
                    message = {"type": "race", **public, **snapshot.clocks()}
                    texts[left_out] = to_json(message, exclude={left_out}).decode()
                watchers[watcher] = public
                await watcher.tell(texts[left_out])


_Seats = Collection[tuple[int, int | None]]


def _is_due(last: Snapshot | None, room: int, tick: int) -> bool:
    """Whether to read the whole room. Those that are racing take turns, a third at a time."""
    if last is None:
        return True
    if last.phase != "running":
        return tick % 3 == 0
    return tick % 15 == room % 3 * 5 or bool(due_bots(last, timezone.now()))


def _read(here: _Seats, gone: _Seats, others: list[Snapshot]) -> list[Snapshot]:
    """The whole of the rooms that these seats are in, and only the moves of the others."""
    moved = read_moves(others)
    snapshots = advance_rooms({room for room, _ in [*here, *gone]}) if here or gone else []
    people = [member for each in snapshots for member in each.members if member.player_id]
    soon = timezone.now() + _RENEW_WITHIN
    stale = [m.id for m in people if (m.room_id, m.player_id) in here and m.here_until < soon]
    left = [m.id for m in people if (m.room_id, m.player_id) in gone]
    for members, lasting in ((stale, _HERE_FOR), (left, _LINGER)):
        if members:
            rooms.mark_here(members, lasting)
    if not (here or others):
        _disconnect()
    return moved + snapshots


def _disconnect() -> None:
    """The hub's thread otherwise keeps its connection."""
    connection.close()


_hub = _Hub()


class RoomConsumer(FeedConsumer):
    room = 0
    player: int | None = None

    async def connect(self) -> None:
        request = ASGIRequest({**self.scope, "method": "GET"}, io.BytesIO())
        request.user = self.scope["user"]  # type: ignore[assignment]
        code = self.scope["url_route"]["kwargs"]["code"]
        await self.accept()

        def find() -> tuple[int, int | None]:
            return find_room(request, code).room.pk, request.user.pk

        try:
            self.room, self.player = await database_sync_to_async(find, thread_sensitive=False)()
        except DatabaseError:
            await self.hang_up(CloseCode.UNAVAILABLE)
        except RefusedError as error:
            too_often = error.retry_after
            await self.hang_up(CloseCode.FLOODING if too_often else CloseCode.GONE)
        else:
            _hub.add(self)

    def leave(self) -> None:
        _hub.remove(self)
