"""Serves everything under STATIC_URL with WhiteNoise, and without Django's middleware."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from wsgiref.headers import Headers
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from whitenoise import WhiteNoise

from acesup_site.static_files.collection import VERSIONS_KEPT, collections_in, current_collection

_HASHED = r"\.[0-9a-f]{12}\.\w{1,12}$"
#: A path of modest length that can't lead out of a folder.
_HASHED_NAME = rf"((?:[\w-]{{1,40}}/){{1,8}}[\w.-]{{1,80}}{_HASHED})"
_UNHASHED_SECONDS = 60


def static_application(collection: Path | None = None) -> WSGIApplication:
    """A WSGI application for a collection: by default this version's, made now if need be."""
    folder = collection or current_collection()

    def from_another_version(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        """During an upgrade, the page may have come from an older server or a newer one."""
        if hashed := re.fullmatch(
            re.escape(settings.STATIC_URL) + _HASHED_NAME, environ["PATH_INFO"]
        ):
            for other in collections_in(folder.parent):
                if (other / hashed[1]).is_file():
                    return _serving(other, _not_found)(environ, start)
        return _not_found(environ, start)

    return _serving(folder, from_another_version)


@lru_cache(VERSIONS_KEPT)
def _serving(folder: Path, otherwise: WSGIApplication) -> WSGIApplication:
    application: WSGIApplication = WhiteNoise(
        otherwise,
        root=folder,
        prefix=settings.STATIC_URL,
        max_age=_UNHASHED_SECONDS,
        immutable_file_test=_HASHED,
        allow_all_origins=False,
        add_headers_function=_forbid_sniffing,
    )
    return application


def _forbid_sniffing(headers: Headers, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"


def _not_found(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
    start("404 Not Found", [("Content-Type", "text/plain"), ("Cache-Control", "no-store")])
    return [] if environ["REQUEST_METHOD"] == "HEAD" else [b"There is no such file.\n"]
