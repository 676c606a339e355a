"""The simplest way to win a position whose stock is face up.

The solver's own line is right but arbitrary. A person discards whatever can go, and moves a card
only to uncover another. So this searches for the win that departs from those habits least often,
and asks the solver only which positions are still worth entering.
"""

from heapq import heappop, heappush
from itertools import count

from game.analysis._solving import Solver
from game.engine import ACE, WIN, Action, Discard, Move, Position, Rules
from game.solver import Budget

Line = tuple[Action, ...]
#: A search reserves all of its budget. With three deals left, it uses under a megabyte.
_BUDGET = Budget(megabytes=16)


def can_win(position: Position, rules: Rules) -> bool:
    return Solver(rules, _BUDGET).fewest(position) == WIN


def is_lone_move(position: Position, action: Action) -> bool:
    return isinstance(action, Move) and len(position.columns[action.source]) == 1


def is_keeping(position: Position, action: Action) -> bool:
    """Whether the action moves or deals although a card could go."""
    tops = [column[-1] for column in position.columns if column]
    return not isinstance(action, Discard) and any(a.beats(b) for a in tops for b in tops)


def departures(position: Position, action: Action) -> int:
    """How many of the two habits the action breaks."""
    return is_lone_move(position, action) + is_keeping(position, action)


class LineFinder:
    """It remembers the solver's answers, so use one for each puzzle."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._known: dict[Position, bool] = {}

    def can_win(self, position: Position) -> bool:
        if position not in self._known:
            self._known[position] = can_win(position, self.rules)
        return self._known[position]

    def simplest(self, start: Position, most_departures: float = float("inf")) -> Line | None:
        """It spells out the discards of auto-finish. None if no such line wins."""
        order = count(0, -1)  # among equals the newest comes first, so the search goes deep
        waiting: list[tuple[int, int, Position, Line]] = [(0, next(order), start, ())]
        seen = set()
        while waiting:
            cost, _, position, line = heappop(waiting)
            if self.rules.is_won(position):
                return line
            # Most losses come with a deal, so asking the solver after other actions saves less
            # than it costs.
            is_new_round = not line or not isinstance(line[-1], Discard | Move)
            if position in seen or (is_new_round and not self.can_win(position)):
                continue
            seen.add(position)
            for action in reversed(self._most_natural_first(position)):
                total = cost + departures(position, action)
                if total <= most_departures:
                    after = self.rules.apply(position, action)
                    heappush(waiting, (total, next(order), after, (*line, action)))
        return None

    def _most_natural_first(self, position: Position) -> list[Action]:
        actions = self.rules.legal_actions(position)  # discards, then moves, then the deal
        if actions and isinstance(actions[0], Discard):
            # With nothing left to deal, no discard spoils another.
            return actions if position.stock else actions[:1]
        return sorted(actions, key=lambda action: not _moves_an_ace(position, action))


def _moves_an_ace(position: Position, action: Action) -> bool:
    return isinstance(action, Move) and position.columns[action.source][-1].rank == ACE
