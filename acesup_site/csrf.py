"""Why a form, an API call or a socket was taken for another site's, in words that help."""

import logging
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy

_logger = logging.getLogger(__name__)

_UNKNOWN_ORIGIN = gettext_lazy(
    "This server doesn’t know the address of the page that you came from. If that is the site’s "
    "own address, its operator needs to set ACESUP_DOMAIN."
)
_NO_COOKIE = gettext_lazy(
    "This browser has cleared or is blocking the cookies that keep your game. "
    "Allow cookies for this site, open the page afresh and try again."
)
_STALE_PAGE = gettext_lazy("The page was out of date. Open it afresh and try again.")
_FOR_PROGRAMS = (
    f"Send the csrftoken cookie, which GET {settings.PATH_PREFIX}/ sets, as X-CSRFToken too. "
    "Over HTTPS, also give this site as the Origin header."
)


def refusal_page(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Django's CSRF_FAILURE_VIEW. The ``reason`` that it gives is written for developers."""
    if not _has_our_origin(request):
        log_unknown_origin(request.headers["Origin"])
    return render(request, "403_csrf.html", {"reason": _reason(request)}, status=403)


def reason_in_api(request: HttpRequest) -> str:
    """Players read these too. Only a program would leave out a header."""
    needed = ["X-CSRFToken", "Origin"] if request.is_secure() else ["X-CSRFToken"]
    return _reason(request) if all(name in request.headers for name in needed) else _FOR_PROGRAMS


@lru_cache(maxsize=100)  # once for each origin, since a page keeps retrying its socket
def log_unknown_origin(origin: str) -> None:
    _logger.warning(
        "Refused a request from a page at %.100r. If your proxy serves this site there, "
        "set ACESUP_DOMAIN to that name, or add the origin to ACESUP_TRUSTED_ORIGINS.",
        origin,
    )


def _reason(request: HttpRequest) -> str:
    if not _has_our_origin(request):
        return str(_UNKNOWN_ORIGIN)
    return str(_STALE_PAGE if settings.CSRF_COOKIE_NAME in request.COOKIES else _NO_COOKIE)


def _has_our_origin(request: HttpRequest) -> bool:
    own = f"{request.scheme}://{request.get_host()}"
    return request.headers.get("Origin", own) in [own, *settings.CSRF_TRUSTED_ORIGINS]
