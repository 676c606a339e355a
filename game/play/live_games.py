"""The games that have a socket open in this process.

Each keeps its ``Progress`` in memory, so a move reads nothing from the database. That
copy may fall behind when the game is also open in another process. It is safe all the
same, because the log refuses a second entry with the same number.
"""

import asyncio
import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any, Protocol

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError

from game.common.consumers import CloseCode
from game.engine import Action, IllegalActionError
from game.play import notices, presence, protocol
from game.play.group_commit import GroupCommit
from game.play.logs import DamagedLogError, catch_up
from game.play.progress import Closing, Progress
from game.play.sessions import session_watch
from game.play.steady_clock import SteadyClock

MOST_SOCKETS_A_GAME = 8

_logger = logging.getLogger(__name__)
# Replaying a long log takes a while, so keep it off Django's shared thread.
_catch_up = database_sync_to_async(catch_up, thread_sensitive=False)


class GameGoneError(Exception):
    """The game was deleted, with its player, while it was open."""


class StaleError(Exception):
    """The action was meant for another version of the game."""


class Watcher(Protocol):
    async def tell(self, message: dict[str, Any]) -> None: ...

    async def hang_up(self, code: CloseCode) -> None: ...


class LiveGame:
    def __init__(self, progress: Progress, writer: GroupCommit) -> None:
        self.progress = progress
        self._clock = SteadyClock()
        self._set_clock()
        self.watchers: list[Watcher] = []
        self._writer = writer
        self._turn = asyncio.Lock()
        self._await_cards()

    @property
    def is_playing(self) -> bool:
        return self.progress.is_playing

    def state(self) -> dict[str, Any]:
        return protocol.state(self.progress, self._clock.now())

    async def act(self, action: Action | Closing, version: int, sender: Watcher) -> Progress:
        """Commit the action and tell every watcher, or raise the reason why not."""
        async with self._turn:
            if version != self.progress.version:
                await self._refresh(sender)
            if version != self.progress.version:
                raise StaleError
            try:
                step = self._play(action)
            except IllegalActionError:
                # Another process may have moved on, or the day may have just closed.
                if await self._refresh(sender):
                    raise StaleError from None
                raise
            if not await self._store(step):
                raise StaleError if await self._refresh(sender) else GameGoneError
            self.progress = step
            await self.tell_all(self.state())
            return step

    async def refresh(self) -> None:
        async with self._turn:
            await self._refresh()

    async def tell_all(self, message: dict[str, Any], but: Watcher | None = None) -> None:
        for watcher in tuple(self.watchers):
            if watcher is not but:
                await watcher.tell(message)

    def _play(self, action: Action | Closing) -> Progress:
        return self.progress.play(action, self._clock.now())

    async def _store(self, step: Progress) -> bool:
        return await self._writer.store(step)

    async def _load(self) -> Progress:
        return await _catch_up(self.progress)

    def _await_cards(self) -> None:
        if self.progress.is_early(self._clock.now()):
            self._dealing = asyncio.create_task(self._deal_at_the_start())

    async def _deal_at_the_start(self) -> None:
        while self.watchers and self.progress.is_early(now := self._clock.now()):
            await asyncio.sleep((self.progress.game.started_at - now).total_seconds())
        await self.tell_all(self.state())

    async def _refresh(self, sender: Watcher | None = None) -> bool:
        """Load what other processes have stored, and close the game if its time is up.

        Returns whether anything changed. ``sender`` isn't told, because the next state that it gets
        must be the answer to its action.
        """
        progress = await self._load()
        if progress.is_overdue(self._clock.now()):
            await self._writer.store(progress.expire())
            progress = await _catch_up(progress)
        if progress is self.progress:
            return False
        self.progress = progress
        self._set_clock()
        await self.tell_all(self.state(), but=sender)
        return True

    def _set_clock(self) -> None:
        loaded = self.progress
        # A race's start may be yet to come, even if its game has been closed.
        if loaded.version > (loaded.action is Closing.EXPIRE) or not loaded.game.is_in_room:
            self._clock.advance_to(loaded.game.started_at + timedelta(milliseconds=loaded.at_ms))


Maker = Callable[[Progress, GroupCommit], LiveGame]


class LiveGames:
    def __init__(self) -> None:
        self._games: dict[int, LiveGame] = {}
        self._writer = GroupCommit()
        self._listening: asyncio.Task[None] | None = None
        self._reporting: asyncio.Task[None] | None = None

    async def join(self, progress: Progress, watcher: Watcher, make: Maker = LiveGame) -> LiveGame:
        game = progress.game
        if game.pk not in self._games:
            self._games[game.pk] = make(progress, self._writer)
        live = self._games[game.pk]
        live.watchers.append(watcher)
        if self._listening is None:
            self._listening = asyncio.create_task(
                notices.listen(self._deliver, session_watch.doubt)
            )
        if self._reporting is None or self._reporting.done():
            self._reporting = asyncio.create_task(presence.report(self._progress))
        # The oldest goes, since it is the likeliest to be a dead connection.
        if len(live.watchers) > MOST_SOCKETS_A_GAME:
            await live.watchers.pop(0).hang_up(CloseCode.REPLACED)
        return live

    def leave(self, live: LiveGame, watcher: Watcher) -> None:
        if watcher not in live.watchers:
            return
        live.watchers.remove(watcher)
        if not live.watchers:
            del self._games[live.progress.game.pk]
        if not self._games and self._listening is not None:
            self._listening.cancel()
            self._listening = None

    def _progress(self) -> list[Progress]:
        return [live.progress for live in self._games.values()]

    async def _deliver(self, game_id: int, notice: notices.Notice) -> None:
        if live := self._games.get(game_id):
            try:
                await (live.refresh() if notice is None else live.tell_all(notice))
            except (DatabaseError, DamagedLogError, GameGoneError) as error:  # others must go on
                _logger.warning("Couldn't refresh game %s: %s", live.progress.game, error)


live_games = LiveGames()
