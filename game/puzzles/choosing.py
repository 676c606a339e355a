"""Finding a puzzle by its rating. Each search is a short walk along an index."""

from django.db.models import Exists, OuterRef, QuerySet

from game.common import sql
from game.deals import calendar
from game.players.models import Player
from game.puzzles.models import Attempt, Puzzle


def unseen_by(player: Player) -> QuerySet[Puzzle]:
    """It leaves out today's three, which have a place of their own."""
    seen = Attempt.objects.filter(player=player, puzzle=OuterRef("pk"))
    return Puzzle.objects.filter(~Exists(seen), retired=False).exclude(daily_date=calendar.today())


def nearest(puzzles: QuerySet[Puzzle], rating: float) -> Puzzle | None:
    keys = puzzles.values_list("pk", "rating")  # so that the walk needn't leave the index
    above = keys.filter(rating__gte=rating).order_by("rating")[:1]
    below = keys.filter(rating__lt=rating).order_by("-rating")[:1]
    found = min([*above, *below], key=lambda each: abs(each[1] - rating), default=None)
    return sql.find(Puzzle, id=found[0]) if found else None
