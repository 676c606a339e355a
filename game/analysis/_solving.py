"""Many searches on one budget."""

import time
from dataclasses import replace

from game.engine import Action, Position, Rules
from game.solver import Budget, solve


class NotProvedError(Exception):
    """The solver ran out of its budget."""

    def __init__(self, ran_out_of: str | None) -> None:
        super().__init__(f"The solver ran out of {ran_out_of}.")


class Solver:
    """Its methods raise ``NotProvedError`` once the budget is spent."""

    def __init__(self, rules: Rules, budget: Budget | None) -> None:
        self.rules = rules
        self._budget = budget or Budget()
        self._deadline = time.monotonic() + self._budget.seconds

    def fewest(self, position: Position) -> int:
        return self.solve(position, with_moves=False)[0]

    def solve(self, position: Position, with_moves: bool = True) -> tuple[int, tuple[Action, ...]]:
        left = replace(self._budget, seconds=self._deadline - time.monotonic())
        solution = solve(position, self.rules, left, with_moves=with_moves)
        if solution.cards_left is None:
            raise NotProvedError(solution.ran_out_of)
        return solution.cards_left, solution.moves
