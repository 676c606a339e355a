"""Whether a game can still be won, and if not, how many undos would bring a win back."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from game.analysis._solving import Solver
from game.engine import WIN, Action, Position, Rules
from game.solver import Budget


@dataclass(frozen=True, slots=True)
class Outlook:
    #: The fewest that can be left from here.
    cards_left: int
    #: 0 if it can be won as it stands, and None if it never could be.
    undos_to_win: int | None


def outlook(
    start: Position, rules: Rules, line: Iterable[Action], budget: Budget | None = None
) -> Outlook:
    """The outlook after ``line``, which has no undos. Past ``budget``: ``NotProvedError``."""
    positions = list(accumulate(line, rules.apply, initial=start))
    solver = Solver(rules, budget)
    cards_left = solver.fewest(positions[-1])
    if cards_left == WIN:
        return Outlook(WIN, 0)
    # The best score that can be reached never improves along a line.
    winnable = bisect_right(positions, WIN, hi=len(positions) - 1, key=solver.fewest)
    return Outlook(cards_left, len(positions) - winnable if winnable else None)
