"""How a player has done at puzzles. Each read takes a fixed number of queries and of rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Count, Q

from game.puzzles.lessons import LESSONS, Lesson
from game.puzzles.models import Attempt, Puzzle
from game.puzzles.runs import best_run
from game.puzzles.skills import Skill

#: How many of the latest rated attempts count as recent.
RECENT = 100
#: Fewer recent tries than this say too little about a theme.
_FEWEST_TRIES = 3
_SOLVED = Attempt.Outcome.SOLVED


class Rated(NamedTuple):
    at: datetime
    #: The player's, afterwards.
    skill: Skill
    solved: bool
    themes: list[str]


class ThemeScore(NamedTuple):
    lesson: Lesson
    solved: int
    tries: int


@dataclass(frozen=True)
class Record:
    #: Those that are decided, with help or without.
    first_tries: int
    solved: int
    best_run: int
    #: Oldest first.
    recent: Sequence[Rated]

    @property
    def skill(self) -> Skill | None:
        return self.recent[-1].skill if self.recent else None

    @property
    def weakest(self) -> ThemeScore | None:
        """The theme with the lowest share solved. Of two alike, the one with more tries."""
        tries = Counter(theme for each in self.recent for theme in each.themes)
        solved = Counter(theme for each in self.recent if each.solved for theme in each.themes)
        scores = (
            ThemeScore(lesson, solved[name], tries[name])
            for name, lesson in LESSONS.items()
            if tries[name] >= _FEWEST_TRIES and solved[name] < tries[name]
        )
        return min(scores, key=lambda each: (each.solved / each.tries, -each.tries), default=None)


def record_of(player: int) -> Record | None:
    """None until one of their first tries is decided."""
    attempts = Attempt.objects.filter(player=player)
    firsts = attempts.filter(is_first=True).exclude(outcome="")
    counts = firsts.aggregate(first_tries=Count("pk"), solved=Count("pk", Q(outcome=_SOLVED)))
    if not counts["first_tries"]:
        return None
    fields = ("decided_at", "rating", "deviation", "outcome", "puzzle__themes")
    latest = attempts.rated().reverse().values_list(*fields)[:RECENT]
    recent = [
        Rated(at, Skill(rating, deviation), outcome == _SOLVED, themes.split())
        for at, rating, deviation, outcome, themes in latest
    ]
    return Record(**counts, best_run=best_run(player), recent=recent[::-1])


def dailies_tried(player: int, day: date) -> int:
    """At how many of the day's puzzles the player's first try is decided."""
    dailies = Puzzle.objects.filter(daily_date=day)
    firsts = Attempt.objects.filter(player=player, puzzle__in=dailies, is_first=True)
    return firsts.exclude(outcome="").count()
