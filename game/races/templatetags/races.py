from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from game.play.models import Game
from game.races.bot_names import name_shown
from game.races.models import Race
from game.races.rooms import own_room

register = template.Library()


@register.inclusion_tag("races/rematch.html")
def rematch_call(game: Game) -> dict[str, Any]:
    """For the page of a race's game that only its player sees."""
    race = Race.objects.filter(racers__game=game).first()
    return {"own_room": race and own_room(game.player_id, race)}


@register.filter
def members_name(member: dict[str, Any]) -> str:
    return name_shown(member["name"], member["bot_kind"], member["bot_number"])


@register.filter
def listed(names: list[str]) -> SafeString:
    """Like "Ann, Bob and Cat"."""
    escaped: list[Any] = [format_html("<bdi>{}</bdi>", name) for name in names]
    return SafeString(get_text_list(escaped, _("and")))


@register.filter
def by_score(members: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return sorted(members, key=lambda member: -member["score"])
