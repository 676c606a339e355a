"""The server's own bot, as a player."""

from django.contrib.auth.hashers import make_password

from game.players.models import Player
from game.players.names import keys

EXPERT_USERNAME = "expert@bots"
_NAME = "Expert"


def expert_player() -> Player:
    if player := Player.objects.filter(username=EXPERT_USERNAME).first():
        return player
    name = "" if Player.objects.filter(name_shape=keys(_NAME).shape).exists() else _NAME
    defaults = {"name": name, "is_bot": True, "password": make_password(None)}
    return Player.objects.get_or_create(username=EXPERT_USERNAME, defaults=defaults)[0]
