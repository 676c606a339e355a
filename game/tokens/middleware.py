"""Makes a request that bears a token its player's, whatever cookies came with it."""

import logging
import re

from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin

from game.common.links import within_site
from game.common.refusals import RefusedError
from game.players.session_store import SessionStore
from game.tokens import bearers

_logger = logging.getLogger(__name__)
_DOWNLOADS = re.compile(r"(/leagues/[^/]+)?/feed\.atom|/leagues/[^/]+/[^/]+/[^/]+\.csv")
_AWAY = "The site can’t reach its database. Try again in a moment."


class TokenMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        secret = bearers.secret_in(request.META.get("HTTP_AUTHORIZATION", ""))
        if secret is None:
            return None
        # An empty session is never saved, and with no cookie in sight none is deleted.
        request.COOKIES, request.session = {}, SessionStore()
        try:
            token = bearers.use_token(secret)
            _check_takes_tokens(request)
        except RefusedError as error:
            challenge = {"WWW-Authenticate": "Bearer"} if error.status == 401 else {}
            return JsonResponse({"detail": str(error)}, status=error.status, headers=challenge)
        except (OperationalError, InterfaceError, InternalError) as error:
            _logger.error("The database failed a request: %s", error)
            return JsonResponse({"detail": _AWAY}, status=503, headers={"Retry-After": "5"})
        request.user = token.player
        bearers.note_token(request, token)
        return None


def _check_takes_tokens(request: HttpRequest) -> None:
    path = within_site(request.path)
    is_download = request.method in ("GET", "HEAD") and _DOWNLOADS.fullmatch(path)
    if not (is_download or path.startswith("/api/v1/")):
        reason = "A token opens only the API, the sockets, a league’s CSV files and the Atom feed."
        raise RefusedError(reason, 403)
