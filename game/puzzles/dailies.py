"""Each day's three puzzles, which are the same for everyone."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from django.db import IntegrityError, transaction
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from game.bot import Level
from game.deals.models import LEVEL_CHOICES
from game.puzzles.choosing import nearest
from game.puzzles.models import Attempt, Puzzle
from game.puzzles.stock import ensure_stock

#: Each slot's level, and the rating that its puzzle is aimed at.
_SLOTS = ((Level.EASY, 1000), (Level.MEDIUM, 1350), (Level.HARD, 1750))
_SQUARES = {"solved": "🟩", "helped": "🟨", "missed": "🟥"}


@dataclass(frozen=True)
class Daily:
    puzzle: Puzzle
    #: Of the player's first try. Empty until that is decided.
    outcome: str

    @property
    def level(self) -> str:
        return level_of(self.puzzle)


def level_of(puzzle: Puzzle) -> str:
    assert puzzle.daily_slot is not None
    return str(LEVEL_CHOICES[_SLOTS[puzzle.daily_slot][0]])


def ensure_dailies(day: date) -> None:
    """Choose any that the day lacks: all on its first request, or one after staff retire it."""
    taken = set(Puzzle.objects.filter(daily_date=day).values_list("daily_slot", flat=True))
    unused = Puzzle.objects.filter(daily_date=None, retired=False)
    for slot, (_level, rating) in enumerate(_SLOTS):
        if slot in taken:
            continue
        ensure_stock()
        if puzzle := nearest(unused.filter(fresh=True), rating) or nearest(unused, rating):
            with suppress(IntegrityError), transaction.atomic():  # another request was quicker
                unused.filter(pk=puzzle.pk).update(daily_date=day, daily_slot=slot, fresh=False)


def dailies_of(player: int | None, day: date) -> list[Daily]:
    puzzles = list(Puzzle.objects.filter(daily_date=day).order_by("daily_slot"))
    firsts = Attempt.objects.filter(player=player, puzzle__in=puzzles, is_first=True)
    outcomes = dict(firsts.values_list("puzzle_id", "outcome"))
    return [Daily(puzzle, outcomes.get(puzzle.pk, "")) for puzzle in puzzles]


def share_text(dailies: list[Daily], site: str, url: str) -> str:
    """Empty until all are decided. It gives no card away."""
    if not dailies or not all(each.outcome for each in dailies):
        return ""
    day = dailies[0].puzzle.daily_date
    assert day is not None
    title = _("%(site)s puzzles, %(date)s") % {"site": site, "date": date_format(day, _("j F Y"))}
    squares = "".join(_SQUARES[each.outcome] for each in dailies)
    solved = sum(each.outcome == Attempt.Outcome.SOLVED for each in dailies)
    return f"{title}\n{squares} {solved}/{len(dailies)}\n{url}"
