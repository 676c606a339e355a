"""The JSON API, and the one shape of its errors: ``{"detail": "what is wrong"}``."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from ninja.errors import ValidationError
from ninja.utils import check_csrf

from acesup_site import csrf
from acesup_site.openapi import DescribedAPI
from game.coach.api import router as coaching
from game.common.refusals import RefusedError
from game.events.api import router as events
from game.play.api import router as games
from game.players.bans import check_not_banned
from game.races.api import router as races
from leaderboard.api import router as results


def authenticate(request: HttpRequest) -> bool:
    """Runs before every route. The session names the visitor, and a write needs the CSRF token.

    A visitor without a session is let in, since their first game makes them a guest.
    """
    if check_csrf(request):
        raise RefusedError(csrf.reason_in_api(request), 403)
    check_not_banned(request)
    return True


# No docs page: it would load scripts from another host. openapi.json is still served.
api = DescribedAPI(
    title="Aces Up", version="1", urls_namespace="api", docs_url=None, auth=authenticate
)
api.add_router("", games)
api.add_router("", coaching)
api.add_router("", races)
api.add_router("", events)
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
    return _not_found(request, Http404("There is no such route. See /api/v1/openapi.json."))
