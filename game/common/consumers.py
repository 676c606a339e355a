"""What all the site's websocket consumers share."""

from enum import IntEnum
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer


class CloseCode(IntEnum):
    SIGNED_OUT = 4401
    GONE = 4404
    REPLACED = 4409
    DAMAGED = 4422
    FLOODING = 4429
    UNAVAILABLE = 4503


class SocketConsumer(AsyncWebsocketConsumer):
    """``scope["user"]`` is lazy and queries the database, so first use it on a database thread."""

    @cached_property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self.scope.get("query_string", b"").decode("latin-1")))

    def leave(self) -> None:
        """Called when the socket has gone, perhaps more than once."""
        raise NotImplementedError

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop starts a task and visits the shared database thread for every message.
        # That costs more than the move, and lets one slow query stall every socket. It also joins
        # the channel layer for each socket, where `play.notices` joins once for the process.
        self.scope, self.base_send = scope, send
        try:
            while True:
                message = await receive()
                await getattr(self, get_handler_name(message))(message)
        except StopConsumer:
            pass
        finally:
            self.leave()

    async def websocket_disconnect(self, message: Any) -> None:
        await self.disconnect(message["code"])
        raise StopConsumer
