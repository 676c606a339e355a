from django import template

from game.players import bans
from game.players.models import Player

register = template.Library()


@register.simple_tag(takes_context=True)
def banned_visitor(context: template.Context) -> Player | None:
    """An error page may have no request, or one that was refused before it got a user."""
    request = context.get("request")
    return bans.banned_visitor(request) if request and hasattr(request, "user") else None
