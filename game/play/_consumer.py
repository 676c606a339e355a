"""One game socket."""

import logging
import time
from typing import Any

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError
from pydantic_core import to_json

from game.engine import IllegalActionError, NotationError
from game.play import protocol
from game.play._flood import MESSAGES_A_SECOND, FloodGuard, Verdict
from game.play._live import LiveGame, StaleError, live_games
from game.play.models import Game
from game.play.progress import GameClosedError, GameFullError
from game.play.protocol import CloseCode, ErrorCode

_logger = logging.getLogger(__name__)


class GameConsumer(AsyncWebsocketConsumer):
    # The process listens to the channel layer once for all its sockets: see `notices`.
    channel_layer_alias = "none"

    _live: LiveGame | None = None
    _open = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self._live is not None:
                live_games.leave(self._live, self)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit the shared database thread, for every message. That
        # doubles the cost, and lets one slow query stall every socket.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        visitor: Any = self.scope["user"]
        wanted = Game.objects.of(visitor).filter(
            public_id=self.scope["url_route"]["kwargs"]["game_id"]
        )
        game = await database_sync_to_async(wanted.first)()
        if game is None:
            await self.close()
            return

        self._guard = FloodGuard(time.monotonic())
        await self.accept()
        try:
            self._live = await live_games.join(game, self)
            await self._live.refresh()
        except DatabaseError as error:
            _logger.error("Couldn't load game %s: %s", game, error)
            await self.hang_up(CloseCode.UNAVAILABLE)
        except (IllegalActionError, NotationError):
            _logger.error("The log of game %s doesn't replay.", game)
            await self.hang_up(CloseCode.DAMAGED)
        else:
            self._open = True
            await self.tell(self._live.state())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self._open or self._live is None:
            return
        verdict = self._guard.judge(time.monotonic())
        if verdict is Verdict.ALLOW:
            await self._answer(self._live, text_data)
        elif verdict is Verdict.REFUSE:
            reason = f"Send at most {MESSAGES_A_SECOND} messages a second."
            await self._refuse(ErrorCode.RATE_LIMITED, reason)
        else:
            await self.hang_up(CloseCode.FLOODING)

    async def tell(self, message: dict[str, Any]) -> None:
        if not self._open:
            return
        try:
            await self.send(to_json(message).decode())
        except Exception:
            # Daphne raises on a socket that is closing. That mustn't reach the tab that moved.
            self._open = False

    async def hang_up(self, code: CloseCode) -> None:
        self._open = False
        await self.close(code.value)

    async def _answer(self, live: LiveGame, text: str | None) -> None:
        try:
            await live.act(*protocol.read(text), sender=self)
        except protocol.BadMessageError as error:
            await self._refuse(error.code, str(error))
        except StaleError:
            await self._refuse(ErrorCode.STALE, f"The game is at version {live.progress.version}.")
            await self.tell(live.state())
        except GameClosedError as error:
            await self._refuse(ErrorCode.CLOSED, str(error))
        except GameFullError as error:
            await self._refuse(ErrorCode.GAME_FULL, str(error))
        except IllegalActionError as error:
            await self._refuse(ErrorCode.ILLEGAL, str(error))
        except DatabaseError as error:
            _logger.error("Couldn't store an action of game %s: %s", live.progress.game, error)
            await self._refuse(ErrorCode.UNAVAILABLE, "That couldn't be saved. Send it again.")

    async def _refuse(self, code: ErrorCode, message: str) -> None:
        await self.tell(protocol.error(code, message))
