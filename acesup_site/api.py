"""The JSON API, and the one shape of its errors: ``{"detail": "what is wrong"}``."""

from contextlib import suppress
from uuid import UUID

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from ninja.errors import ValidationError
from ninja.utils import check_csrf

from acesup_site import csrf
from acesup_site.openapi import DescribedAPI
from game.coach.api import router as coaching
from game.common.links import site_path
from game.common.refusals import RefusedError
from game.events.api import router as events
from game.events.entrants import find_event
from game.play.api import router as games
from game.play.models import Game
from game.players.bans import check_not_banned
from game.puzzles.api import router as puzzles
from game.races.api import router as races
from game.tokens import bearers, reading
from leaderboard.api import router as results


def authenticate(request: HttpRequest) -> bool:
    """Runs before every route. The session names the visitor, and a write needs the CSRF token.

    A visitor without a session is let in, since their first game makes them a guest.
    A token stands in for both. Its middleware has checked it already.
    """
    if token := bearers.token_of(request):
        if token.is_read_only:
            _check_only_reads(request)
        return True
    if check_csrf(request):
        raise RefusedError(csrf.reason_in_api(request), 403)
    check_not_banned(request)
    return True


def _check_only_reads(request: HttpRequest) -> None:
    match = request.resolver_match
    assert match is not None
    route = reading.check_route(request.method or "", match.route)
    with suppress(ValueError):  # the route itself refuses a malformed id
        if route == reading.EVENT:
            # Asking after an event keeps an entrant in it, and shows the cards of its deal.
            if not find_event(request.user, UUID(match.kwargs["event_id"])).outcome:
                raise RefusedError("A read-only token can fetch an event once it is over.", 403)
        elif route == reading.REPLAY:
            game = Game.objects.find(UUID(match.kwargs["game_id"]))
            if game and game.is_private:
                raise RefusedError("A read-only token can’t fetch a practice game.", 403)


# No docs page: it would load scripts from another host. openapi.json is still served.
api = DescribedAPI(
    title="Aces Up", version="1", urls_namespace="api", docs_url=None, auth=authenticate
)
api.add_router("", games)
api.add_router("", coaching)
api.add_router("", races)
api.add_router("", events)
api.add_router("", puzzles)
api.add_router("", results)


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors)
    return api.create_response(request, {"detail": "; ".join(faults)}, status=422)


@api.exception_handler(Http404)
def _not_found(request: HttpRequest, error: Http404) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=404)


@api.exception_handler(RequestDataTooBig)
def _too_big(request: HttpRequest, error: RequestDataTooBig) -> HttpResponse:
    detail = f"A request may hold at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE} bytes."
    return api.create_response(request, {"detail": detail}, status=413)


@api.exception_handler(RefusedError)
def _refused(request: HttpRequest, error: RefusedError) -> HttpResponse:
    reply = api.create_response(request, {"detail": str(error)}, status=error.status)
    return error.with_headers(reply)


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    return _not_found(
        request, Http404(f"There is no such route. See {site_path('/api/v1/openapi.json')}.")
    )
