from django import template

from game.races.models import Racer
from leaderboard.models import Result

register = template.Library()


@register.simple_tag
def held_counts() -> dict[str, int]:
    return {"dailies": Result.objects.held().count(), "races": Racer.objects.held().count()}
