"""Warnings for staff about a deal that they chose. A warning never blocks the deal."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from game import solver
from game.bot import SOUND_BAND, Expert
from game.deals.models import Day
from game.deals.seeds import is_guessable
from game.engine import RULE_SETS, WIN, parse_start

# Most deals need a fiftieth of this. One that needs more is left to the worker.
_QUICK = solver.Budget(seconds=0.5, megabytes=64)


class Warnings:
    def __init__(self, stored: Iterable[tuple[date, str]], planned: Iterable[Day] = ()) -> None:
        """``stored`` is (date, deck) pairs. A ``planned`` day replaces the one of its date."""
        self._dates: defaultdict[str, list[date]] = defaultdict(list)
        for when, deck in sorted((dict(stored) | {day.date: day.deck for day in planned}).items()):
            self._dates[deck].append(when)

    def about(self, day: Day) -> list[str]:
        found = []
        if day.pinned and day.seed and is_guessable(day.seed):
            found.append("The seed is guessable, and whoever guesses it can work out the deck.")
        if others := [when for when in self._dates[day.deck][:4] if when != day.date]:
            found.append(f"This deck is also the deal of {', '.join(map(str, others[:3]))}.")
        return found


def warnings_about(day: Day) -> list[str]:
    return Warnings(Day.objects.filter(deck=day.deck).values_list("date", "deck")).about(day)


def skill_warnings(day: Day) -> list[str]:
    """Whether good play loses a pinned deal. Sound play is known only once it has been graded."""
    if not day.pinned or day.is_unwinnable:
        return []
    left = (
        day.expert_leaves or Expert().play(parse_start(day.deck), RULE_SETS[day.rules]).cards_left
    )
    if left > WIN:
        cause = f"the expert bot leaves {left} cards"
    elif day.sound_share is not None and day.sound_share < SOUND_BAND[0]:
        cause = f"sound play wins only {day.sound_share:.0%} of its tries"
    else:
        return []
    return [f"Good play loses this deal: {cause}. Luck will decide its board."]


def quick_best(day: Day) -> int | None:
    """The fewest cards that the deal can leave, if that can be proved while staff wait."""
    return _quick_best(day.deck, day.rules)


@lru_cache(maxsize=32)
def _quick_best(deck: str, rules: str) -> int | None:
    """Remembered, so that a form's deal can be solved before the transaction that checks it."""
    return solver.solve(parse_start(deck), RULE_SETS[rules], _QUICK, with_moves=False).cards_left
