"""Every bot by name, including the oracle, which sees the stock."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Protocol

from game.analysis._solving import Solver
from game.bot import Casual, Expert, Novice, Playthrough
from game.engine import Position, Rules
from game.solver import Budget

#: What to call each bot wherever a person reads of it.
BOT_LABELS: Mapping[str, str] = MappingProxyType(
    {
        "expert": "expert",
        "casual": "casual",
        "novice": "novice",
        "oracle": "oracle (sees the stock)",
    }
)


class Bot(Protocol):
    name: str
    sees_stock: bool

    def play(self, position: Position, rules: Rules) -> Playthrough: ...


class Oracle:
    """Plays the solver's line, so it sees the stock."""

    name = "oracle"
    sees_stock = True

    def __init__(self, budget: Budget | None = None) -> None:
        self._budget = budget

    def play(self, position: Position, rules: Rules) -> Playthrough:
        return Playthrough(*Solver(rules, self._budget).solve(position))


def make_bot(name: str, seed: str | None = None, budget: Budget | None = None) -> Bot:
    """``seed`` is for the casual and novice bots' choices, and ``budget`` for the oracle."""
    match name:
        case "expert":
            return Expert()
        case "casual":
            return Casual(seed)
        case "novice":
            return Novice(seed)
        case "oracle":
            return Oracle(budget)
    raise ValueError(f"There is no bot called {name!r}. Choose one of {', '.join(BOT_LABELS)}.")
