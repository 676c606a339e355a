"""Websocket routes, and who may reach them."""

import json
import logging
from typing import Any
from urllib.parse import parse_qsl

from channels.db import database_sync_to_async
from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.urls import path, re_path
from django.utils import translation
from prometheus_client import Gauge

from acesup_site.community.languages import language_in_query
from acesup_site.csrf import log_unknown_origin
from acesup_site.server import socket_visitors
from acesup_site.server.game_socket import TableConsumer
from acesup_site.server.scopes import header, query
from acesup_site.server.socket_counts import SocketCounts
from game.common.consumers import CloseCode
from game.common.links import site_path, within_site
from game.common.rate_limits import address_of
from game.common.refusals import RefusedError
from game.events.consumers import EventConsumer
from game.races.consumers import RoomConsumer
from game.tokens.bearers import secret_in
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
    has_session = settings.SESSION_COOKIE_NAME in parse_cookie(header(scope, b"cookie"))
    secret = secret_in(header(scope, b"authorization"), is_browsing=has_session)
    # No browser adds a token to another site's socket, as it does cookies.
    if not (_is_our_host(scope) and (secret is not None or _is_our_origin(scope))):
        await _refuse(scope, receive, send)
        return
    address = _address(scope)
    if _counts.is_full(address):
        await _close_at_once(send, CloseCode.FLOODING)
        return
    kind = within_site(scope["path"]).removeprefix("/ws/").partition("/")[0]
    try:
        gauge = _OPEN_BY_KIND.get(kind, _OPEN_BY_KIND["other"])
        language = language_in_query(query(scope))
        with gauge.track_inprogress(), _counts.counting(address), translation.override(language):
            if secret is not None:
                await _open_by_token(secret, kind, scope, receive, send)
            else:
                await _open_by_cookie(kind, scope, receive, send)
    except (OperationalError, InterfaceError) as error:  # only a handshake raises these
        _logger.error("Couldn't open a socket: %s", error)
        await _close_at_once(send, CloseCode.UNAVAILABLE)


async def _open_by_token(secret: str, kind: str, scope: Any, receive: Any, send: Any) -> None:
    identify = database_sync_to_async(socket_visitors.by_token, thread_sensitive=False)
    try:
        visitor = await identify(secret, kind)
    except RefusedError as error:
        await _close_at_once(send, CloseCode.SIGNED_OUT, reason=str(error))
    else:
        await _open_while_signed_in(kind, {**scope, **visitor}, receive, send)


async def _open_by_cookie(kind: str, scope: Any, receive: Any, send: Any) -> None:
    scope = {**scope, **socket_visitors.by_cookie(header(scope, b"cookie"))}
    is_member = database_sync_to_async(socket_visitors.is_member, thread_sensitive=False)
    if not settings.MEMBERS_ONLY:
        await _routes(scope, receive, send)
    elif await is_member(scope):
        await _open_while_signed_in(kind, scope, receive, send)
    elif "explain" in dict(parse_qsl(query(scope))):
        await _close_at_once(send, CloseCode.SIGNED_OUT)
    else:
        await _refuse(scope, receive, send)


async def _open_while_signed_in(kind: str, scope: Any, receive: Any, send: Any) -> None:
    if kind == "games":  # a game's consumer watches its own sign-in
        await _routes(scope, receive, send)
    else:
        with socket_visitors.closing_at_sign_out(scope, send) as send_while_open:
            await _routes(scope, receive, send_while_open)


async def _close_at_once(send: Any, code: CloseCode, reason: str = "") -> None:
    """It accepts first, since a client takes a refused handshake as final."""
    await send({"type": "websocket.accept"})
    if reason:  # Daphne can put no words in a refused handshake, or in a close
        error = {"type": "error", "code": "unauthorized", "message": reason}
        await send({"type": "websocket.send", "text": json.dumps(error)})
    await send({"type": "websocket.close", "code": code.value})


def _address(scope: Any) -> str:
    request = HttpRequest()
    request.META["REMOTE_ADDR"] = (scope.get("client") or ["::"])[0]
    request.META["HTTP_X_FORWARDED_FOR"] = header(scope, b"x-forwarded-for")
    return address_of(request)


def _is_our_host(scope: Any) -> bool:
    return validate_host(split_domain_port(header(scope, b"host"))[0], settings.ALLOWED_HOSTS)


def _is_our_origin(scope: Any) -> bool:
    """Whether the page that opened this socket is ours.

    Browsers send cookies with any site's socket. Channels' own check ignores the port,
    which would let in any other program on the same host.
    """
    origin, host = header(scope, b"origin").lower(), header(scope, b"host").lower()
    is_ours = origin == f"http://{host}" or origin in settings.CSRF_TRUSTED_ORIGINS
    if origin and not is_ours:
        log_unknown_origin(origin)
    return is_ours
