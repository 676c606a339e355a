"""Finding a puzzle by its rating. Each search is a short walk along an index."""

from django.db.models import Exists, OuterRef, QuerySet

from game.deals import calendar
from game.players.models import Player
from game.puzzles.models import Attempt, Puzzle


def unseen_by(player: Player) -> QuerySet[Puzzle]:
    """It leaves out today's three, which have a place of their own."""
    seen = Attempt.objects.filter(player=player, puzzle=OuterRef("pk"))
    return Puzzle.objects.filter(~Exists(seen), retired=False).exclude(daily_date=calendar.today())


def nearest(puzzles: QuerySet[Puzzle], rating: float) -> Puzzle | None:
    above = puzzles.filter(rating__gte=rating).order_by("rating")[:1]
    below = puzzles.filter(rating__lt=rating).order_by("-rating")[:1]
    return min([*above, *below], key=lambda puzzle: abs(puzzle.rating - rating), default=None)
