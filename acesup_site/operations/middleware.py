"""A log line for each request, and a plain answer while the database is away."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy

from acesup_site.operations.logs import route_of
from game.common.links import within_site

_logger = logging.getLogger("acesup_site.requests")
_Handler = Callable[[HttpRequest], HttpResponse]
_AWAY = gettext_lazy(
    "The site can’t reach its database. Your games are saved, so try again in a moment."
)


def log_requests(respond: _Handler) -> _Handler:
    def respond_and_log(request: HttpRequest) -> HttpResponse:
        began = time.monotonic()
        response = respond(request)
        route, took = route_of(request), 1000 * (time.monotonic() - began)
        _logger.info("%s %s %d %.0f ms", request.method, route, response.status_code, took)
        return response

    return respond_and_log


class OutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _answer_outage(request, error)


class OutageSessionMiddleware(SessionMiddleware):
    """Answers 503 when an outage stops a session from saving. Django would answer 400."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            return super().process_response(request, response)
        except SessionInterrupted as interruption:
            failed_update = interruption.__context__
            if failed_update and (answer := _answer_outage(request, failed_update.__context__)):
                return answer
            raise


def _answer_outage(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    if not isinstance(error, OperationalError | InterfaceError | InternalError):
        return None
    _logger.error("The database failed a request: %s", error)
    unavailable: dict[str, Any] = {"status": 503, "headers": {"Retry-After": "5"}}
    if within_site(request.path).startswith("/api/"):
        return JsonResponse({"detail": _AWAY}, **unavailable)
    # Rendered without the request, or the page would query the database for the visitor.
    return HttpResponse(render_to_string("503.html", {"reason": _AWAY}), **unavailable)
