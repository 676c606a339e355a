"""A player's practice games, and how they have gone at each level."""

from typing import Any

from django.db.models import Avg, Count, Exists, Min, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from game.coach.models import Advice
from game.deals.models import LEVEL_CHOICES
from game.engine import WIN
from game.play.models import Ending, Game


def with_scores(games: QuerySet[Game]) -> QuerySet[Any]:
    """Annotate each with its best ending's ``cards_left`` and ``time_ms``, and with ``helped``."""
    best = Ending.objects.filter(game=OuterRef("pk")).order_by("cards_left", "at_ms")
    advice = Advice.objects.filter(
        game__player=OuterRef("player"), game__deck=OuterRef("deck"), game__lte=OuterRef("pk")
    )
    return games.annotate(
        cards_left=Subquery(best.values("cards_left")[:1]),
        time_ms=Subquery(best.values("at_ms")[:1]),
        helped=Exists(advice),
    )


def was_helped(game: Game) -> bool:
    """Advice is remembered through a restart, so help with an earlier game of the deck counts."""
    alike = {"game__player": game.player_id, "game__deck": game.deck}
    return Advice.objects.filter(game__lte=game.pk, **alike).exists()


def record_by_level(games: QuerySet[Game]) -> list[dict[str, Any]]:
    """Games, wins and mean accuracy, of first games of a deck that ended without help."""
    own = Game.objects.filter(player__in=games.values("player"))
    firsts = own.values("deck").annotate(first=Min("pk")).values("first")
    unaided = with_scores(games.filter(pk__in=firsts, advice=None))
    rows = (
        unaided.filter(cards_left__isnull=False)
        .values("level")
        .annotate(
            games=Count("id"),
            wins=Count("id", filter=Q(cards_left=WIN)),
            accuracy=Avg("assessment__accuracy"),
        )
    )
    by_level = {row["level"]: row for row in rows}
    labels = {**LEVEL_CHOICES, "": _("No level")}
    return [
        {**by_level[level], "label": label} for level, label in labels.items() if level in by_level
    ]
