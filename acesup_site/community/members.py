"""Keeps outsiders out of a members-only site. A new route is closed unless it is listed here."""

from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from acesup_site.community.invitations import forget, is_invited
from game.common.links import within_site
from game.players.bans import banned_visitor
from game.players.guests import signed_in_account

#: The admin asks for a member of staff itself.
_OPEN_PATHS = (
    "/accounts/login/",
    "/accounts/password/reset/",
    "/accounts/oidc/",
    "/accounts/discord/",
    "/admin/",
    "/favicon.ico",
    "/identity/",
    "/join/",
    "/language/",
    "/pages/",
)


def is_outsider(request: HttpRequest) -> bool:
    """A guest from before the site was closed is one too."""
    return settings.MEMBERS_ONLY and not signed_in_account(request)


class MembersMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        may_sign_up = SimpleLazyObject(lambda: is_invited(request))
        request.META["acesup.may_sign_up"] = may_sign_up if settings.MEMBERS_ONLY else True

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        path = within_site(request.path_info)
        if not settings.MEMBERS_ONLY or path.startswith(_OPEN_PATHS) or not is_outsider(request):
            return None
        if path == "/accounts/signup/" and is_invited(request):
            return None
        add_never_cache_headers(response := _turn_away(request, path))
        return response

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == 302 and is_invited(request) and not is_outsider(request):
            forget(response)  # or the browser's next user could join by it
        return response


def _turn_away(request: HttpRequest, path: str) -> HttpResponse:
    if path.startswith("/api/"):
        if banned := banned_visitor(request):
            return JsonResponse({"detail": banned.ban_notice}, status=403)
        reason = _("This site is for its members. Sign in, or send a token.")
        return JsonResponse({"detail": reason}, status=401, headers={"WWW-Authenticate": "Bearer"})
    if path == "/accounts/signup/" or request.method not in ("GET", "HEAD"):
        return redirect("account_login")
    return redirect_to_login(request.get_full_path())
