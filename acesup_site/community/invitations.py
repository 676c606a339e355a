"""The link by which people join a members-only site."""

import secrets

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare

from acesup_site.community.models import Site

# A cookie, since a session would be stored for every chat program that previews the link.
_COOKIE = "invitation"
_COOKIE_SECONDS = 24 * 60 * 60


def new_invitation() -> str:
    return secrets.token_urlsafe(16)


def is_current(invitation: str) -> bool:
    stored = invitation and Site.objects.values_list("invitation", flat=True).first()
    return bool(stored and constant_time_compare(stored, invitation))


def is_invited(request: HttpRequest) -> bool:
    """Whether the visitor has opened the link, and it hasn't been replaced since."""
    return is_current(request.COOKIES.get(_COOKIE, ""))


def remember(invitation: str, response: HttpResponse) -> HttpResponse:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        _COOKIE, invitation, _COOKIE_SECONDS, secure=secure, httponly=True, samesite="Lax"
    )
    return response


def forget(response: HttpResponse) -> None:
    response.delete_cookie(_COOKIE, samesite="Lax")
