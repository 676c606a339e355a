"""Who is behind a socket, as the entries that its consumer finds in its scope."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import SimpleNamespace
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.http import parse_cookie
from django.utils.functional import SimpleLazyObject

from game.common.consumers import CloseCode
from game.play.sessions import SignIn, session_watch
from game.players.session_store import SessionStore
from game.tokens import bearers, reading


def by_cookie(header: str) -> dict[str, Any]:
    """The session's key and user. Channels' middleware would use the shared database thread."""
    key = parse_cookie(header).get(settings.SESSION_COOKIE_NAME)
    request: Any = SimpleNamespace(session=SessionStore(key))
    return {"session_key": key, "user": SimpleLazyObject(lambda: get_user(request))}


def by_token(secret: str, kind: str) -> dict[str, Any]:
    """The token's digest stands in for a session's key. Run it on a database thread."""
    token = bearers.use_token(secret)
    if token.is_read_only:
        reading.check_socket(kind)
    return {"session_key": token.digest, "user": token.player}


def is_member(scope: Any) -> bool:
    """Run it on a database thread."""
    return bool(scope["user"].is_active and not scope["user"].is_guest)


@contextmanager
def closing_at_sign_out(scope: Any, send: Any) -> Iterator[Any]:
    """Yields a ``send`` for a socket that is closed once its session or token has ended."""
    socket, visitor = _WatchedSocket(send), scope["user"]
    session_watch.add(socket, SignIn(scope["session_key"], visitor.pk, visitor.password))
    try:
        yield socket.send
    finally:
        session_watch.remove(socket)


class _WatchedSocket:
    def __init__(self, send: Any) -> None:
        self._send, self._open = send, True

    async def send(self, message: dict[str, Any]) -> None:
        if self._open:
            self._open = message["type"] != "websocket.close"
            await self._send(message)

    async def sign_out(self) -> None:
        with suppress(Exception):  # Daphne raises on a socket that is closing already
            await self.send({"type": "websocket.close", "code": CloseCode.SIGNED_OUT.value})
