"""Which staff know which secret decks, and so play those days unranked."""

from collections.abc import Iterable

from django.db import transaction

from game.common.sql import insert, now_as_text
from game.deals import history
from game.deals.models import Day
from game.players.models import Player
from leaderboard.models import Sighting


def has_seen(player: int | None, day: Day) -> bool:
    return player is not None and Sighting.objects.filter(player_id=player, deck=day.deck).exists()


@transaction.atomic
def record(staff: Player, days: Iterable[Day], logged: bool = True) -> None:
    """Record that ``staff`` knows these days' decks. Call it before showing any of them."""
    seen = set(Sighting.objects.filter(player=staff).values_list("deck", flat=True))
    new = [day for day in days if day.deck not in seen]
    at = now_as_text()
    rows = [(staff.pk, day.deck, at) for day in new]  # an import may bring thousands
    insert(Sighting, ("player", "deck", "at"), rows, "ON CONFLICT DO NOTHING")
    if new and logged:
        history.record(staff, new, "Saw the cards before the day closed.")
