"""The room socket.

One loop in each process reads all of its watched rooms together, and sends those that have changed.
The database is all that it shares with other processes, so racers can be on any of them, and a race
goes on with Redis away.
"""

import asyncio
import io
import logging
import time
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from channels.db import database_sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from pydantic_core import to_json

from game.play.feeds import FeedConsumer
from game.play.protocol import CloseCode
from game.players.rates import TooOftenError
from game.races import rooms
from game.races.snapshots import Snapshot
from game.races.tending import look_at

_RACING_SECONDS = 0.08
_IDLE_SECONDS = 0.25
_HERE_FOR = timedelta(seconds=25)
_RENEW_WITHIN = timedelta(seconds=15)
#: Long enough for a page to be replaced by the next.
_LINGER = timedelta(seconds=2)

_logger = logging.getLogger(__name__)


class _Hub:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "rooms")
        #: By room, each with what it was last sent.
        self._watchers: dict[int, dict[RoomConsumer, object]] = {}
        #: The room and player of each socket that has closed since the last look.
        self._gone: set[tuple[int, int | None]] = set()
        self._running: asyncio.Task[None] | None = None

    def add(self, watcher: "RoomConsumer") -> None:
        self._watchers.setdefault(watcher.room, {})[watcher] = None
        if self._running is None or self._running.done():
            self._running = asyncio.create_task(self._run())

    def remove(self, watcher: "RoomConsumer") -> None:
        watchers = self._watchers.get(watcher.room, {})
        if watchers.pop(watcher, self) is not self:
            self._gone.add((watcher.room, watcher.player))
            if not watchers:
                del self._watchers[watcher.room]

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        while self._watchers or self._gone:
            began, pause = time.monotonic(), _IDLE_SECONDS
            here = {(room, each.player) for room, all_ in self._watchers.items() for each in all_}
            gone, self._gone = self._gone - here, set()
            try:
                snapshots = await loop.run_in_executor(self._thread, _look, here, gone)
            except Exception:  # every race in this process depends on the loop going on
                _logger.exception("Couldn't read the rooms.")
                pause = 1
            else:
                await self._send(snapshots, {room for room, _ in here})
                pause = _RACING_SECONDS if any(each.is_racing for each in snapshots) else pause
            await asyncio.sleep(max(0.01, began + pause - time.monotonic()))

    async def _send(self, snapshots: list[Snapshot], asked: set[int]) -> None:
        alive = {each.room.pk: each for each in snapshots if not each.is_expired}
        for room in asked:
            snapshot, text = alive.get(room), ""
            public = snapshot and snapshot.public()
            for watcher, seen in list(self._watchers.get(room, {}).items()):
                if not (snapshot and public):
                    await watcher.hang_up(CloseCode.GONE)
                elif seen != public and watcher in self._watchers.get(room, ()):
                    text = text or to_json({"type": "race", **public, **snapshot.clocks()}).decode()
                    self._watchers[room][watcher] = public
                    await watcher.tell(text)


_Seats = Collection[tuple[int, int | None]]


def _look(here: _Seats, gone: _Seats) -> list[Snapshot]:
    """This thread keeps its connection while it has rooms to watch."""
    try:
        snapshots = look_at({room for room, _ in [*here, *gone]})
        seats = [(each, member) for each in snapshots for member in each.members]
        stale = [
            member.id
            for each, member in seats
            if (member.room_id, member.player_id) in here
            and not member.bot
            and member.here_until < each.now + _RENEW_WITHIN
        ]
        left = [member.id for _, member in seats if (member.room_id, member.player_id) in gone]
        for members, lasting in ((stale, _HERE_FOR), (left, _LINGER)):
            if members:
                rooms.mark_here(members, lasting)
    except Exception:
        connection.close()
        raise
    if not here:
        connection.close()
    return snapshots


_hub = _Hub()


class RoomConsumer(FeedConsumer):
    room = 0
    player: int | None = None

    async def connect(self) -> None:
        request = ASGIRequest({**self.scope, "method": "GET"}, io.BytesIO())
        request.user = visitor = self.scope["user"]  # type: ignore[assignment]
        code = self.scope["url_route"]["kwargs"]["code"]
        await self.accept()
        try:
            found = await database_sync_to_async(rooms.find)(request, code)
        except (rooms.RefusedError, TooOftenError) as error:
            too_often = isinstance(error, TooOftenError)
            await self.hang_up(CloseCode.FLOODING if too_often else CloseCode.GONE)
        else:
            self.room, self.player = found.room.pk, visitor.pk  # type: ignore[union-attr]
            _hub.add(self)

    def leave(self) -> None:
        _hub.remove(self)
