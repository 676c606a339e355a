"""The fewest cards that can be left when the whole deck is known, and how.

The names in ``__all__`` are the public interface.

>>> from game.engine import STANDARD, parse_position
>>> solution = solve(parse_position("AH 5H KS / AS AD 9H / AC 2C / - / -"), STANDARD)
>>> solution.proved, solution.cards_left
(True, 5)
"""

from game.solver._diagram import COMPILED
from game.solver._search import INTERPRETED_NOTICE, Budget, Solution, solve

__all__ = ["COMPILED", "INTERPRETED_NOTICE", "Budget", "Solution", "solve"]
