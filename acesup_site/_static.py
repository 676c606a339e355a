"""Static files, compressed once and served from memory, in front of Django.

The libraries for this compress only in a build step, which a wheel and a checkout don't have.
Leaving it to GZipMiddleware is no way out: under ASGI that compresses each chunk by itself, and
browsers stop reading after the first.
"""

import gzip
import hashlib
import mimetypes
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.staticfiles import finders

# Long enough to last from the home page to Play. Names carry no hash, so any longer and a
# browser would go on using the last release's scripts.
_CACHE_CONTROL = b"max-age=600, public"
# The system's own table may lack these, or be wrong about them.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


class _File(NamedTuple):
    plain: bytes
    packed: bytes
    etag: bytes
    type: bytes


def with_static_files(application: Any) -> Any:
    paths = {
        settings.STATIC_URL + Path(name).as_posix(): Path(storage.path(name))
        for finder in reversed(list(finders.get_finders()))
        for name, storage in finder.list(["*.d.ts"])
    }

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        path = paths.get(scope["path"])
        if path is None or scope["method"] not in ("GET", "HEAD"):
            await application(scope, receive, send)
        else:
            await _send(_read(path), scope, send)

    return serve


@cache
def _read(path: Path) -> _File:
    plain = path.read_bytes()
    kind = _TYPES.get(path.suffix) or mimetypes.guess_type(path)[0] or "application/octet-stream"
    etag = f'W/"{hashlib.sha256(plain).hexdigest()[:16]}"'
    return _File(plain, gzip.compress(plain), etag.encode(), kind.encode())


async def _send(file: _File, scope: Any, send: Any) -> None:
    asked = dict(scope["headers"])
    headers = {
        b"cache-control": _CACHE_CONTROL,
        b"etag": file.etag,
        b"vary": b"Accept-Encoding",
        b"x-content-type-options": b"nosniff",
    }
    status, body = 304, b""
    if file.etag not in asked.get(b"if-none-match", b""):
        status, body = 200, file.plain
        if b"gzip" in asked.get(b"accept-encoding", b"") and len(file.packed) < len(body):
            body, headers[b"content-encoding"] = file.packed, b"gzip"
        headers |= {b"content-type": file.type, b"content-length": b"%d" % len(body)}
    await send({"type": "http.response.start", "status": status, "headers": list(headers.items())})
    await send({"type": "http.response.body", "body": body if scope["method"] == "GET" else b""})
