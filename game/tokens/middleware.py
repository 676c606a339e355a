"""Makes a request that bears a token its player's, whatever cookies came with it."""

import logging
import re

from django.conf import settings
from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin

from game.common.links import within_site
from game.common.refusals import RefusedError
from game.players.session_store import SessionStore
from game.tokens import bearers

_logger = logging.getLogger(__name__)
_DOWNLOADS = re.compile(r"(/leagues/[^/]+)?/feed\.atom|/leagues/[^/]+/[^/]+/[^/]+\.csv")
_NO_PAGES = "A token opens only the API, the sockets, a league’s CSV files and the Atom feeds."
_AWAY = "The site can’t reach its database. Try again in a moment."


class TokenMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        is_browsing = settings.SESSION_COOKIE_NAME in request.COOKIES or not _takes_tokens(request)
        secret = bearers.secret_in(request.META.get("HTTP_AUTHORIZATION", ""), is_browsing)
        if secret is None:
            return None
        # An empty session is never saved, and with no cookie in sight none is deleted.
        request.COOKIES, request.session = {}, SessionStore()
        try:
            token = bearers.use_token(secret)
            if not _takes_tokens(request):
                raise RefusedError(_NO_PAGES, 403)
        except RefusedError as error:
            challenge = {"WWW-Authenticate": "Bearer"} if error.status == 401 else {}
            return JsonResponse({"detail": str(error)}, status=error.status, headers=challenge)
        except (OperationalError, InterfaceError, InternalError) as error:
            _logger.error("The database failed a request: %s", error)
            return JsonResponse({"detail": _AWAY}, status=503, headers={"Retry-After": "5"})
        request.user = token.player
        bearers.note_token(request, token)
        return None


def _takes_tokens(request: HttpRequest) -> bool:
    path = within_site(request.path_info)
    is_download = request.method in ("GET", "HEAD") and _DOWNLOADS.fullmatch(path)
    return bool(is_download) or path.startswith("/api/v1/")
