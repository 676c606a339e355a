"""Which lane each HTTP request takes, and the answer when that lane is too busy.

docs/production.md has the table of lanes.
"""

import json
import random
import re
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.http import parse_cookie
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_lazy
from prometheus_client import Counter, Gauge

from acesup_site.community.identity import Identity, last_known_identity
from acesup_site.community.languages import language_in_query, visitors_language
from acesup_site.server.lanes import BusyError, Lane, Queue
from acesup_site.server.prefix import answer_outside, is_outside
from acesup_site.server.scopes import header, query
from game.common.links import site_path, within_site

_WAITING = Gauge("acesup_waiting_requests", "Requests that wait for a thread.", ["lane"])
_TURNED_AWAY = Counter("acesup_busy_requests", "Requests that were turned away.", ["lane"])

_TABLE = re.compile(r"/(races/|puzzles/)?games/[^/]+/")
#: A room's or an event's page is its table during a race, and reloads itself when one starts.
_ROOM = re.compile(r"/(races|events)/[^/]+/")
#: Where a player who has lost their table goes to find it.
_WAYS_BACK = ("/", "/play/")
#: These hash a password, or read a whole log or history.
_SLOW = re.compile(r"/accounts/data\.json|/replays/.*|.*/(replay|review/?)|.*\.csv")
#: These wait for another site, which may never answer.
_PROVIDER = re.compile(r"/accounts/(oidc|discord)/.*")
#: It marks a browser that has lately opened a table. Forging it gains only a place in a queue.
_SEATED = "seated"
_SEATED_COOKIE = (
    f"{_SEATED}=1; Max-Age=3600; Path={site_path('/')}; HttpOnly; SameSite=Lax".encode()
)
#: The queues for pages. Those who are playing go before those who would add to the load.
_INSIDE, _STARTING, _NEWCOMER = range(3)
_RETRY_SECONDS = (5, 20)
_BUSY = gettext_lazy("The site is too busy just now, and did nothing. Try again in a few seconds.")


class Admission:
    """The ASGI application for HTTP, made of the WSGI applications for Django and static files."""

    def __init__(self, django: Any, files: Any) -> None:
        self._lanes = {
            "tables": Lane(django, 2, Queue(2000, 60), gives_way=False),
            "files": Lane(files, 2, Queue(10_000, 60), gives_way=False),
            "pages": Lane(django, 2, Queue(2000, 30), Queue(2000, 30), Queue(500, 20)),
            "slow": Lane(django, 2, Queue(200, 60)),
            "providers": Lane(django, 4, Queue(300, 60)),
            "admin": Lane(django, 2, Queue(16, 60)),
        }
        for name, lane in self._lanes.items():
            _WAITING.labels(name).set_function(lane.count_waiting)
            _TURNED_AWAY.labels(name)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if is_outside(scope["path"]):
            await answer_outside(scope, send)
            return
        name, rank = choose_lane(scope)
        if name == "tables" and within_site(scope["path"]) not in _WAYS_BACK:
            send = _marking_as_seated(send)
        try:
            await self._lanes[name].serve(scope, receive, send, rank)
        except BusyError:
            _TURNED_AWAY.labels(name).inc()
            await _answer_busy(scope, send)


def choose_lane(scope: Any) -> tuple[str, int]:
    """The lane's name, and the number of the queue in which the request waits."""
    path, is_post = within_site(scope["path"]), scope["method"] == "POST"
    if scope["path"].startswith(settings.STATIC_URL):
        return "files", 0
    if path.startswith("/admin/"):
        return "admin", 0
    if _PROVIDER.fullmatch(path):
        return "providers", 0
    if _SLOW.fullmatch(path) or (is_post and path.startswith("/accounts/")):
        return "slow", 0
    cookies = parse_cookie(header(scope, b"cookie"))
    is_seated, has_session = _SEATED in cookies, settings.SESSION_COOKIE_NAME in cookies
    # A live page that fetches itself again doesn't ask for HTML by name, and it can wait.
    is_opened = "text/html" in header(scope, b"accept")
    may_be_racing = has_session and is_opened and not is_post and _ROOM.fullmatch(path)
    if _TABLE.fullmatch(path) or may_be_racing or (is_seated and path in _WAYS_BACK):
        return "tables", 0
    if is_post and path == "/play/":
        return "pages", _STARTING
    is_inside = (is_seated and is_opened) or is_post or path.startswith("/api/")
    return "pages", _INSIDE if is_inside else _NEWCOMER


def _marking_as_seated(send: Any) -> Any:
    cookie = _SEATED_COOKIE + b"; Secure" * settings.SESSION_COOKIE_SECURE

    async def send_marked(message: dict[str, Any]) -> None:
        if message.get("status") == 200:
            message["headers"].append((b"set-cookie", cookie))
        await send(message)

    return send_marked


async def _answer_busy(scope: Any, send: Any) -> None:
    wait = b"%d" % random.randint(*_RETRY_SECONDS)  # so that they don't all return together
    headers = {b"retry-after": wait, b"cache-control": b"no-store", b"connection": b"close"}
    if (path := within_site(scope["path"])).startswith("/api/"):
        with translation.override(language_in_query(query(scope))):
            kind, body = b"application/json", json.dumps({"detail": str(_BUSY)}).encode()
    else:
        # A refresh is a GET, so it would lose a form. Play's leads home, and starts no clock.
        retries = scope["method"] != "POST" or path == "/play/"
        cookies, identity = parse_cookie(header(scope, b"cookie")), last_known_identity()
        language = visitors_language(cookies, header(scope, b"accept-language"), identity.language)
        kind, body = b"text/html; charset=utf-8", _busy_page(retries, language, identity)
        headers |= {b"refresh": wait} if retries else {}
    headers |= {b"content-type": kind, b"content-length": b"%d" % len(body)}
    await send({"type": "http.response.start", "status": 503, "headers": list(headers.items())})
    await send({"type": "http.response.body", "body": body})


@lru_cache(32)
def _busy_page(retries: bool, language: str, identity: Identity) -> bytes:
    with translation.override(language):
        return render_to_string("busy.html", {"retries": retries}).encode()
