"""Which staff know which secret decks, and so play those days unranked."""

from collections.abc import Iterable

from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction
from django.utils import timezone

from game.deals.models import Day
from game.players.models import Player
from leaderboard.models import Sighting


def has_seen(player: int | None, day: Day) -> bool:
    return player is not None and Sighting.objects.filter(player_id=player, deck=day.deck).exists()


@transaction.atomic
def record(staff: Player, days: Iterable[Day], logged: bool = True) -> None:
    """Record that ``staff`` knows these days' decks. Call it before showing any of them."""
    seen = set(Sighting.objects.filter(player=staff).values_list("deck", flat=True))
    new, now = [day for day in days if day.deck not in seen], timezone.now()
    Sighting.objects.bulk_create(
        (Sighting(player=staff, deck=day.deck, at=now) for day in new), ignore_conflicts=True
    )
    if new and logged:
        LogEntry.objects.log_actions(staff.pk, new, CHANGE, "Saw the cards before the day closed.")
