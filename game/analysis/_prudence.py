"""How much of its chance of a win a line kept, judged without seeing the stock."""

from collections.abc import Iterable
from functools import reduce

from game.bot import Expert, View
from game.engine import DEAL, Action, Position, Rules

#: A win that scores below this is flagged. docs/performance.md says how many are.
LEAST_PRUDENCE = 0.1


def prudence(start: Position, rules: Rules, line: Iterable[Action]) -> float:
    """From 1, for a line whose every round ends as well as the expert's would, down to 0.

    Each round gives the expert's rating of the table that was dealt on, over its rating of the
    table that it would have dealt on. This is their product. A line that wins although it is
    near 0 either had great luck or knew the stock.
    """
    expert, kept = Expert(), 1.0
    opening = position = start
    for action in line:
        if action == DEAL:
            plan = expert.plan(View.of(opening, rules))
            best = reduce(rules.apply, (each for each in plan if each != DEAL), opening)
            theirs, ours = (
                expert.worth_of_dealing(View.of(each, rules)) for each in (position, best)
            )
            kept *= min(1.0, theirs / ours) if ours > 0 else 1.0
            opening = rules.apply(position, action)
        position = rules.apply(position, action)
    return kept
