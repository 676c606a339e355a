"""A player's practice games, and how they have gone at each level."""

from typing import Any

from django.db.models import Avg, Count, Exists, OuterRef, Q, QuerySet, Subquery

from game.coach.models import Advice
from game.deals.models import LEVEL_CHOICES
from game.engine import WIN
from game.play.models import Ending, Game


def with_scores(games: QuerySet[Game]) -> QuerySet[Any]:
    """Annotate each with its best ending's ``cards_left`` and ``time_ms``, and with ``helped``."""
    best = Ending.objects.filter(game=OuterRef("pk")).order_by("cards_left", "at_ms")
    return games.annotate(
        cards_left=Subquery(best.values("cards_left")[:1]),
        time_ms=Subquery(best.values("at_ms")[:1]),
        helped=Exists(Advice.objects.filter(game=OuterRef("pk"))),
    )


def record_by_level(games: QuerySet[Game]) -> list[dict[str, Any]]:
    """Games, wins and mean accuracy, of the games that ended without help."""
    counted = with_scores(games).filter(helped=False, cards_left__isnull=False).values("level")
    rows = counted.annotate(
        games=Count("id"),
        wins=Count("id", filter=Q(cards_left=WIN)),
        accuracy=Avg("assessment__accuracy"),
    )
    by_level = {row["level"]: row for row in rows}
    labels = {**LEVEL_CHOICES, "": "No level"}
    return [
        {**by_level[level], "label": label} for level, label in labels.items() if level in by_level
    ]
