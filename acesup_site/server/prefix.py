"""What a site under a path prefix needs, since the rest of its host may be other sites."""

import logging
from functools import cache
from typing import Any

from django.conf import settings

from game.common.links import site_path

_logger = logging.getLogger(__name__)
#: A proxy that strips the prefix brings this back to /, where another redirect would never end.
_REDIRECTED = "from=root"


def is_outside(path: str) -> bool:
    return bool(settings.PATH_PREFIX) and not f"{path}/".startswith(site_path("/"))


async def answer_outside(scope: Any, send: Any) -> None:
    """Leads from / to the home page. Any other path gets a 404 that says where the site is."""
    home, is_back = site_path("/"), scope["query_string"] == _REDIRECTED.encode()
    if is_back:
        _warn_of_stripping()
    headers = {b"content-type": b"text/plain", b"cache-control": b"no-store"}
    if scope["path"] == "/" and scope["method"] in ("GET", "HEAD") and not is_back:
        status, text = 302, f"This site is at {home}\n"
        headers[b"location"] = f"{home}?{_REDIRECTED}".encode()
    else:
        status = 404
        text = (
            f"This site is at {home}\n"
            "If you asked for that, its proxy has cut the prefix off, and must pass it on.\n"
        )
    await send({"type": "http.response.start", "status": status, "headers": list(headers.items())})
    await send({"type": "http.response.body", "body": text.encode() * (scope["method"] != "HEAD")})


@cache  # once is enough
def _warn_of_stripping() -> None:
    _logger.warning(
        "A proxy seems to cut ACESUP_PATH_PREFIX off each path, and must pass it on. "
        "In nginx, end proxy_pass with the port, and no slash."
    )


def without_root_path(application: Any) -> Any:
    """Daphne takes a root path from any client's `Daphne-Root-Path` header, and routing strips it.

    A guard that reads the path would then pass one route, and another would run.
    """

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        await application({**scope, "root_path": ""}, receive, send)

    return serve


def with_own_cookies(application: Any) -> Any:
    """Of cookies with one name, the application gets the one whose path is the site's.

    Browsers send the longest path first, and Django reads the last. So the `sessionid` of
    another site at / would replace a guest's, who could never sign in again.
    """
    if not settings.PATH_PREFIX:
        return application

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        if given := [value for name, value in scope["headers"] if name == b"cookie"]:
            others = [header for header in scope["headers"] if header[0] != b"cookie"]
            scope = {**scope, "headers": [*others, (b"cookie", _first_of_each(b";".join(given)))]}
        await application(scope, receive, send)

    return serve


def _first_of_each(header: bytes) -> bytes:
    kept: dict[bytes, bytes] = {}
    for cookie in map(bytes.strip, header.split(b";")):
        name = cookie.partition(b"=")[0]
        # Any CSRF token will do if it is the one that site/csrf.js sends, which is the last.
        if name not in kept or name == settings.CSRF_COOKIE_NAME.encode():
            kept[name] = cookie
    return b"; ".join(kept.values())
