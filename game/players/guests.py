"""Turning a visitor into a player, at the moment they start a game."""

import uuid

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest
from django.utils.translation import gettext as _

from game.common.rate_limits import address_of, count
from game.players.bans import check_not_banned
from game.players.models import Player

_NOTED = "acesup.guest"


def ensure_player(request: HttpRequest, as_bot: bool = False) -> Player:
    """The signed-in player, or a new guest who is signed in from now on. Refuses the banned.

    ``as_bot`` marks a new guest as a bot, and changes nobody else.
    """
    if isinstance(request.user, Player):
        request.session.modified = True  # restarts the cookie's year
        return request.user

    check_not_banned(request)
    if most := settings.GUESTS_AN_HOUR:
        refusal = _("Too many new guests have come from your network. Sign in, or try later.")
        count(f"{most}/hour", "guests", address_of(request), refusal)
    guest = Player.objects.create_user(f"guest-{uuid.uuid4().hex}", is_guest=True, is_bot=as_bot)
    # Signing in replaces the CSRF secret, which would break the visitor's other tabs and
    # any client that kept its token. A new guest has nothing that the old one puts at risk.
    csrf_secret = request.META.get("CSRF_COOKIE")
    try:
        login(request, guest)
    finally:  # login() can fail after it has replaced the secret
        if csrf_secret:
            request.META["CSRF_COOKIE"] = csrf_secret
    return guest


def guest_of(request: HttpRequest) -> Player | None:
    """The visitor, if they are a guest."""
    visitor = request.user
    return visitor if isinstance(visitor, Player) and visitor.is_guest else None


def signed_in_account(request: HttpRequest) -> Player | None:
    """The visitor, unless they are a guest. An early error's request has no visitor yet."""
    visitor = getattr(request, "user", None)
    return visitor if isinstance(visitor, Player) and not visitor.is_guest else None


def note_guest(request: HttpRequest) -> None:
    """Call this before a sign-in replaces ``request.user``, so that the guest can be merged."""
    request.META[_NOTED] = guest_of(request)


def pop_noted_guest(request: HttpRequest) -> Player | None:
    guest: Player | None = request.META.pop(_NOTED, None)
    return guest
