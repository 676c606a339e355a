"""Bots as players: the server's own, and the named bots that accounts make."""

import uuid

from django.contrib.auth.hashers import make_password

from game.players.models import Player
from game.players.names import keys

EXPERT_USERNAME = "expert@bots"
SYSTEM_USERNAME = "system@bots"


def ensure_bot(kind: str) -> Player:
    """``kind`` is a fair bot's name, or "system" for the admin's history."""
    username, name = f"{kind}@bots", kind.capitalize()
    if player := Player.objects.filter(username=username).first():
        return player
    if Player.objects.filter(name_shape=keys(name).shape).exists():
        name = ""
    defaults = {"name": name, "is_bot": True, "password": make_password(None)}
    return Player.objects.get_or_create(username=username, defaults=defaults)[0]


def create_named_bot(owner: Player, name: str) -> Player:
    """``name`` has been checked already."""
    return Player.objects.create_user(
        f"bot-{uuid.uuid4().hex}", name=name, is_bot=True, owner=owner
    )
