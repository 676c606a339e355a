"""Websocket routes, and who may reach them."""

import logging
from types import SimpleNamespace
from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.contrib.auth import get_user
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.urls import path, re_path
from django.utils import translation
from django.utils.functional import SimpleLazyObject
from prometheus_client import Gauge

from acesup_site.community.languages import language_in_query
from acesup_site.csrf import log_unknown_origin
from acesup_site.server.socket_counts import SocketCounts
from game.common.consumers import CloseCode
from game.common.links import site_path, within_site
from game.common.rate_limits import address_of
from game.events.consumers import EventConsumer
from game.players.session_store import SessionStore
from game.races.consumers import RoomConsumer
from game.races.showdowns.consumers import TableConsumer
from leaderboard.consumers import BoardConsumer
from leaderboard.leagues.consumers import LeagueConsumer

_logger = logging.getLogger(__name__)
_OPEN = Gauge("acesup_sockets", "Websockets that are open.", ["kind"])
_OPEN_BY_KIND = {
    kind: _OPEN.labels(kind) for kind in ("games", "boards", "races", "events", "leagues", "other")
}
_counts = SocketCounts()
_refuse: Any = WebsocketDenier.as_asgi()
_CONSUMERS: dict[str, Any] = {
    "/ws/games/<uuid:game_id>/": TableConsumer,
    "/ws/races/<str:code>/": RoomConsumer,
    "/ws/events/<uuid:event_id>/": EventConsumer,
    "/ws/boards/<str:date>/": BoardConsumer,
    "/ws/leagues/<uuid:league_id>/": LeagueConsumer,
}
_paths: list[Any] = [
    path(site_path(route).lstrip("/"), consumer.as_asgi()) for route, consumer in _CONSUMERS.items()
]
_routes: Any = URLRouter([*_paths, re_path("", _refuse)])


async def sockets(scope: Any, receive: Any, send: Any) -> None:
    if not _is_our_origin(scope):
        await _refuse(scope, receive, send)
        return
    address = _address(scope)
    if _counts.is_full(address):
        await _close_at_once(send, CloseCode.FLOODING)
        return
    kind = within_site(scope["path"]).removeprefix("/ws/").partition("/")[0]
    try:
        gauge = _OPEN_BY_KIND.get(kind, _OPEN_BY_KIND["other"])
        language = language_in_query(scope.get("query_string", b"").decode("latin-1"))
        with gauge.track_inprogress(), _counts.counting(address), translation.override(language):
            await _routes({**scope, **_identity(scope)}, receive, send)
    except (OperationalError, InterfaceError) as error:  # only a handshake raises these
        _logger.error("Couldn't open a socket: %s", error)
        await _close_at_once(send, CloseCode.UNAVAILABLE)


async def _close_at_once(send: Any, code: CloseCode) -> None:
    """It accepts first, since a client takes a refused handshake as final."""
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.close", "code": code.value})


def _address(scope: Any) -> str:
    request = HttpRequest()
    request.META["REMOTE_ADDR"] = (scope.get("client") or ["::"])[0]
    request.META["HTTP_X_FORWARDED_FOR"] = _header(scope, b"x-forwarded-for")
    return address_of(request)


def _header(scope: Any, name: bytes) -> str:
    return str(dict(scope["headers"]).get(name, b"").decode("latin-1"))


def _identity(scope: Any) -> dict[str, Any]:
    """The session's key and user. Channels' middleware would use the shared database thread."""
    cookies = parse_cookie(_header(scope, b"cookie"))
    key = cookies.get(settings.SESSION_COOKIE_NAME)
    request: Any = SimpleNamespace(session=SessionStore(key))
    return {"session_key": key, "user": SimpleLazyObject(lambda: get_user(request))}


def _is_our_origin(scope: Any) -> bool:
    """Whether the page that opened this socket is ours.

    Browsers send cookies with any site's socket. Channels' own check ignores the port,
    which would let in any other program on the same host.
    """
    origin, host = _header(scope, b"origin").lower(), _header(scope, b"host").lower()
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    is_ours = origin == f"http://{host}" or origin in settings.CSRF_TRUSTED_ORIGINS
    if origin and not is_ours:
        log_unknown_origin(origin)
    return is_ours
