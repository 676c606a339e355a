"""Turning a visitor into a player, at the moment they start a game."""

import uuid

from django.contrib.auth import login
from django.http import HttpRequest

from game.players.models import Player


def player_for(request: HttpRequest, as_bot: bool = False) -> Player:
    """The signed-in player, or a new guest who is signed in from now on.

    ``as_bot`` marks a new guest as a bot, and changes nobody else.
    """
    if isinstance(request.user, Player):
        request.session.modified = True  # restarts the cookie's year
        return request.user

    guest = Player.objects.create_user(f"guest-{uuid.uuid4().hex}", is_guest=True, is_bot=as_bot)
    # Signing in replaces the CSRF secret, which would break the visitor's other tabs and
    # any client that kept its token. A new guest has nothing that the old one puts at risk.
    csrf_secret = request.META.get("CSRF_COOKIE")
    login(request, guest)
    if csrf_secret:
        request.META["CSRF_COOKIE"] = csrf_secret
    return guest
