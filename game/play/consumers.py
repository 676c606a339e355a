"""One game socket."""

import asyncio
import logging
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic_core import to_json

from game.common.consumers import CloseCode, SocketConsumer
from game.common.phrases import worded
from game.engine import IllegalActionError
from game.play import metrics, protocol
from game.play.flood_guard import MESSAGES_A_SECOND, FloodGuard, Verdict
from game.play.live_games import GameGoneError, LiveGame, Maker, StaleError, live_games
from game.play.lockstep import RoundClosedError
from game.play.logs import DamagedLogError, load
from game.play.lookups import players_game
from game.play.models import Game
from game.play.progress import GameClosedError, GameFullError, NotStartedError, Progress
from game.play.protocol import ErrorCode
from game.play.sessions import SignIn, session_watch

_logger = logging.getLogger(__name__)
_MOST_UNANSWERED = 200
# Few threads, so that a rush of newcomers can't starve those who are playing.
_loading = ThreadPoolExecutor(2, "loading")


class GameConsumer(SocketConsumer):
    #: Makes the game's ``LiveGame``, if this is its first socket. ``load_game`` may change it.
    make_live: Maker = LiveGame
    _live: LiveGame | None = None
    _answering: asyncio.Task[None] | None = None
    _open = False
    _listening = False
    #: The version that this socket's previous message led to, if a chained action may follow it.
    _chain_end: int | None = None

    def leave(self) -> None:
        if self._answering is not None:
            self._answering.cancel()
        if self._live is not None:
            live_games.leave(self._live, self)
        session_watch.remove(self)

    async def connect(self) -> None:
        try:
            progress = await database_sync_to_async(self._load, False, _loading)()
        except DamagedLogError:
            await self.accept()
            await self.close(CloseCode.DAMAGED.value)
            return
        scope: Any = self.scope
        visitor = scope["user"]
        if progress is None:
            if "explain" in self.query:  # a browser can't tell a refused handshake from an outage
                await self.accept()
            await self.close((CloseCode.GONE if visitor.is_active else CloseCode.SIGNED_OUT).value)
            return

        self._guard = FloodGuard(time.monotonic())
        self._inbox: deque[tuple[Verdict, str | None, float]] = deque()
        await self.accept()
        self._live = await live_games.join(progress, self, self.make_live)
        session_watch.add(self, SignIn(scope["session_key"], visitor.pk, visitor.password))
        try:
            if self._live.progress is not progress or progress.is_overdue(timezone.now()):
                await self._live.refresh()
        except DatabaseError as error:
            _logger.error("Couldn't load game %s: %s", progress.game, error)
            await self.hang_up(CloseCode.UNAVAILABLE)
        except GameGoneError:
            await self.hang_up(CloseCode.GONE)
        else:
            self._open = self._listening = True
            await self.tell(self._live.state())

    def _load(self) -> Progress | None:
        visitor: Any = self.scope["user"]
        game_id = self.scope["url_route"]["kwargs"]["game_id"]
        game = players_game(visitor.pk, game_id) if visitor.is_active else None
        return self.load_game(game) if game else None

    def load_game(self, game: Game) -> Progress | None:
        """Runs on a database thread."""
        return load(game)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        # Messages are counted as they arrive and answered by another task. If this waited
        # for the database, a flood would pile up unseen in Daphne, whose queue has no limit.
        if not self._listening or self._live is None:
            return
        verdict = self._guard.judge(now := time.monotonic())
        if len(self._inbox) >= _MOST_UNANSWERED:
            verdict = Verdict.HANG_UP
        self._listening = verdict is not Verdict.HANG_UP
        self._inbox.append((verdict, text_data, now))
        if self._answering is None or self._answering.done():
            self._answering = asyncio.create_task(self._answer_all(self._live))

    async def disconnect(self, code: int) -> None:
        # Messages sent just before the tab closed are still played.
        self._open = False
        if self._answering is not None:
            await self._answering

    async def tell(self, message: dict[str, Any]) -> None:
        if not self._open:
            return
        try:
            await self.send(to_json(message).decode())
        except Exception:
            # Daphne raises on a closing socket. That must not fail a move made in another tab.
            self._open = False

    async def hang_up(self, code: CloseCode) -> None:
        self._open = self._listening = False
        self._inbox.clear()
        await self.close(code.value)

    async def sign_out(self) -> None:
        assert self._live is not None
        game = Game.objects.filter(pk=self._live.progress.game.pk)
        is_kept = await database_sync_to_async(game.exists, False, _loading)()
        if self._open:
            await self.hang_up(CloseCode.SIGNED_OUT if is_kept else CloseCode.GONE)

    async def _answer_all(self, live: LiveGame) -> None:
        try:
            while self._inbox:
                verdict, text, arrived = self._inbox.popleft()
                if verdict is Verdict.ALLOW:
                    await self._answer(live, text, arrived)
                elif verdict is Verdict.REFUSE:
                    reason = _("Send at most %(most)s messages a second.")
                    await self._refuse(ErrorCode.RATE_LIMITED, reason % {"most": MESSAGES_A_SECOND})
                else:
                    await self.hang_up(CloseCode.FLOODING)
        except GameGoneError:
            await self.hang_up(CloseCode.GONE)
        except DamagedLogError:
            await self.hang_up(CloseCode.DAMAGED)
        except Exception:  # nothing else would notice, and the client would wait for ever
            _logger.exception("Couldn't answer for game %s.", live.progress.game)
            await self.hang_up(CloseCode.UNAVAILABLE)

    async def _answer(self, live: LiveGame, text: str | None, arrived: float) -> None:
        try:
            if await session_watch.admits(self):
                await self._act(live, protocol.read(text), arrived)
        except protocol.BadMessageError as error:
            await self._refuse(error.code, str(error))
        except StaleError:
            reason = _("The game is at version %(version)s.") % {"version": live.progress.version}
            await self._refuse(ErrorCode.STALE, reason)
            await self.tell(live.state())
        except GameClosedError as error:
            await self._refuse(ErrorCode.CLOSED, worded(error))
        except NotStartedError as error:
            await self._refuse(ErrorCode.NOT_STARTED, worded(error))
        except RoundClosedError as error:
            await self._refuse(ErrorCode.ROUND_CLOSED, worded(error))
        except GameFullError as error:
            await self._refuse(ErrorCode.GAME_FULL, worded(error))
        except IllegalActionError as error:
            await self._refuse(ErrorCode.ILLEGAL, worded(error))
        except DatabaseError as error:
            _logger.error("Couldn't store an action of game %s: %s", live.progress.game, error)
            await self._refuse(ErrorCode.UNAVAILABLE, _("That couldn't be saved. Send it again."))

    async def _act(self, live: LiveGame, request: protocol.Request, arrived: float) -> None:
        # The version alone could match by another tab's move, in a position the player never saw.
        if request.chained and request.version != self._chain_end:
            reason = _("The action before this one was refused, or ended the game.")
            await self._refuse(ErrorCode.SKIPPED, reason)
            return
        step = await live.act(request.action, request.version, sender=self)
        self._chain_end = step.version if live.is_playing else None
        metrics.MOVE_SECONDS.observe(time.monotonic() - arrived)

    async def _refuse(self, code: ErrorCode, message: str) -> None:
        self._chain_end = None
        metrics.REFUSALS.labels(code.value).inc()
        await self.tell(protocol.error(code, message))
