"""The best score that a day allows."""

from game.deals.models import Day
from game.engine import RULE_SETS, parse_start
from game.solver import solve


def proven_best(day: Day) -> int | None:
    """The fewest cards left, or None if the solver couldn't prove it.

    The first call for a pinned day runs the solver, so call this from a task.
    """
    if not day.graded:
        day.best = solve(parse_start(day.deck), RULE_SETS[day.rules]).cards_left
        day.graded = True
        # Staff may have pinned another deal meanwhile.
        unchanged = Day.objects.filter(pk=day.pk, deck=day.deck, rules=day.rules)
        unchanged.update(best=day.best, graded=True)
    return day.best
