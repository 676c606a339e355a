"""Simulated puzzle players of known strength. They share no code with the bots that rate puzzles.

Unlike those bots, they see the stock. Their habit is to discard whatever can go, else to move a
card that covers another, else to deal.
"""

from dataclasses import dataclass
from functools import cached_property
from random import Random

from game.analysis import can_win
from game.engine import DEAL, Action, Discard, Move, Position, Rules

#: The share of imagined actions that are any legal one, whatever the habit.
_WHIMS = 0.1


class Spot:
    """A position, linked to those that follow, so that many tries at one puzzle are cheap."""

    def __init__(self, position: Position, rules: Rules, known: dict[Position, "Spot"]) -> None:
        self.position, self._rules, self._known = position, rules, known
        self.is_won = rules.is_won(position)

    @cached_property
    def can_win(self) -> bool:
        return can_win(self.position, self._rules)

    @cached_property
    def legal(self) -> list["Spot"]:
        return [self._after(action) for action in self._rules.legal_actions(self.position)]

    @cached_property
    def habitual(self) -> list["Spot"]:
        """Empty at an ending."""
        actions, columns = self._rules.legal_actions(self.position), self.position.columns
        discards = [each for each in actions if isinstance(each, Discard)]
        moves = [a for a in actions if isinstance(a, Move) and len(columns[a.source]) > 1]
        deals = [DEAL] if self.position.stock else []
        return [] if self.is_won else list(map(self._after, discards or moves or deals))

    def _after(self, action: Action) -> "Spot":
        position = self._rules.apply(self.position, action)
        if position not in self._known:
            self._known[position] = Spot(position, self._rules, self._known)
        return self._known[position]


@dataclass(frozen=True)
class Planner:
    """Before each round it imagines lines to the end, and starts on the one that leaves least."""

    lines: int

    def __str__(self) -> str:
        return f"Imagines {self.lines}"

    def solves(self, spot: Spot, chance: Random) -> bool:
        while spot.can_win:
            best = self._best_line(spot, chance)
            if best[-1].is_won:
                return True
            dealt = (each for each in best if len(each.position.stock) < len(spot.position.stock))
            if (following := next(dealt, None)) is None:
                break
            spot = following
        return False

    def _best_line(self, start: Spot, chance: Random) -> list[Spot]:
        imagined = []
        for _ in range(self.lines):
            line = [spot := start]
            while spot.habitual:
                spot = chance.choice(spot.legal if chance.random() < _WHIMS else spot.habitual)
                line.append(spot)
            if spot.is_won:
                return line
            imagined.append(line)
        return min(imagined, key=lambda line: line[-1].position.on_table)


@dataclass(frozen=True)
class Glimpser:
    """At each action it may see which ones keep the win. Otherwise it follows habit."""

    sight: float

    def __str__(self) -> str:
        return f"Sees {self.sight:.0%}"

    def solves(self, spot: Spot, chance: Random) -> bool:
        while spot.can_win and not spot.is_won:
            choices = spot.habitual
            if chance.random() < self.sight:
                choices = _winning(choices) or _winning(spot.legal)
            spot = chance.choice(choices)
        return spot.is_won


def _winning(spots: list[Spot]) -> list[Spot]:
    return [spot for spot in spots if spot.can_win]


Puzzler = Planner | Glimpser
