"""Knowing a banned visitor.

Django treats them as signed out but leaves their session alone, so lifting the ban signs them in.
"""

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from game.common.refusals import RefusedError
from game.players.models import Player


def banned_visitor(request: HttpRequest) -> Player | None:
    """The player of this session, if they are banned."""
    key = request.session.get(SESSION_KEY)
    if key is None or request.user.is_authenticated:
        return None
    player = Player.objects.filter(pk=key, is_active=False).first()
    signed_in_with = request.session.get(HASH_SESSION_KEY, "")
    if player and constant_time_compare(signed_in_with, player.get_session_auth_hash()):
        return player
    return None


def check_not_banned(request: HttpRequest) -> None:
    if player := banned_visitor(request):
        raise RefusedError(player.ban_notice, 403)
