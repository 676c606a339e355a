"""The best score that a pinned day allows, and its level."""

from game.bot import level_of
from game.deals.models import Day
from game.engine import RULE_SETS, Position, parse_deck
from game.solver import solve


def proven_best(day: Day) -> int | None:
    """The fewest cards left, or None if the solver couldn't prove it.

    The first call for a pinned day runs the solver, so call this from a task.
    """
    if not day.graded:
        deck, rules = parse_deck(day.deck), RULE_SETS[day.rules]
        day.best = solve(Position.from_deck(deck), rules, with_moves=False).cards_left
        day.level = (day.best == 4 and level_of(deck, rules)) or ""
        day.graded = True
        # Staff may have pinned another deal meanwhile.
        unchanged = Day.objects.filter(pk=day.pk, deck=day.deck, rules=day.rules)
        unchanged.update(best=day.best, level=day.level, graded=True)
    return day.best
