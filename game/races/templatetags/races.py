from typing import Any

from django import template

from game.play.models import Game
from game.races.models import Race
from game.races.rooms import own_room

register = template.Library()


@register.inclusion_tag("races/rematch.html")
def rematch_call(game: Game) -> dict[str, Any]:
    """For the page of a race's game that only its player sees."""
    race = Race.objects.filter(racers__game=game).first()
    return {"own_room": race and own_room(game.player_id, race)}


@register.filter
def by_score(members: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return sorted(members, key=lambda member: -member["score"])
