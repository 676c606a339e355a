"""The event that the home page announces. Every visit asks, so a crowd shares the answer."""

from game.common.sharing import Shared
from game.events.models import Event

_shared = Shared()


def next_event(player: int | None) -> Event | None:
    """The soonest that the visitor could play in, which may be under way."""
    current = Event.objects.current
    if player and _shared.get("leagues", lambda: current().exclude(league=None).exists()):
        return current().open_to(player).first()
    return _shared.get("public", lambda: current().open_to(None).first())
