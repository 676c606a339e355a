"""Solving a position: close the set of layouts, deal, and repeat."""

from dataclasses import dataclass
from typing import Literal

from game.engine import ACE, COLUMNS, Action, Card, Position, Rules
from game.solver._diagram import BudgetSpentError, Diagram
from game.solver._line import Round, walk_back

INTERPRETED_NOTICE = (
    "The solver is running as plain Python, which gives the same answers but is much slower. "
    "To compile it, install a C compiler and Python's headers, then install Aces Up again."
)


@dataclass(frozen=True, slots=True)
class Budget:
    """The most that one ``solve`` may use."""

    seconds: float = 120.0
    megabytes: float = 256.0


@dataclass(frozen=True, slots=True)
class Solution:
    """The fewest cards left and a line that gets there, or neither of them.

    ``moves`` replays with ``Rules.apply``. It spells out the closing discards that a
    ``History`` would play by auto-finish.
    """

    cards_left: int | None
    moves: tuple[Action, ...] = ()
    #: The part of the budget that ran out, when nothing was proved.
    ran_out_of: Literal["time", "memory"] | None = None

    @property
    def proved(self) -> bool:
        return self.cards_left is not None


def solve(position: Position, rules: Rules, budget: Budget | None = None) -> Solution:
    """The best that can be done from ``position``. Never a guess."""
    if rules.is_won(position):
        return Solution(rules.cards_left(position))
    try:
        return _search(position, rules, budget or Budget())
    except BudgetSpentError as spent:
        return Solution(None, ran_out_of=spent.args[0])


def _search(position: Position, rules: Rules, budget: Budget) -> Solution:
    on_table = _in_dealing_order(position)
    in_stock = [(card, index % COLUMNS) for index, card in enumerate(position.stock)]
    # Each card's level in the diagram, and the column that it starts in or is dealt to.
    cards = {level: card for level, (card, _) in enumerate(on_table + in_stock, 1)}
    homes = {level: column for level, (_, column) in enumerate(on_table + in_stock, 1)}

    beats = [(a, b) for a in cards for b in cards if cards[a].beats(cards[b])]
    movable = [level for level in cards if cards[level].rank == ACE or not rules.only_aces_move]
    diagram = Diagram(beats, movable, int(min(budget.megabytes, 2**20) * 2**20), budget.seconds)
    last_ace = max(level for level in cards if cards[level].rank == ACE)

    rounds: list[Round] = []
    layouts = diagram.bare_table()
    placed = 0
    for dealt in range(len(on_table), len(cards) + 1, COLUMNS):
        for level in range(placed + 1, dealt + 1):
            layouts = diagram.place(layouts, level, homes[level])
        placed = dealt
        rounds.append(Round(dealt, layouts, diagram.close(layouts)))
        layouts = rounds[-1].reachable
        # Aces never go, so once all four are out, four cards left are the aces.
        if not rules.win_needs_empty_stock and dealt >= last_ace and diagram.fewest(layouts) == 4:
            break

    return Solution(diagram.fewest(layouts), walk_back(diagram, rounds, set(beats), set(movable)))


def _in_dealing_order(position: Position) -> list[tuple[Card, int]]:
    """The table's cards with their columns, each after all those that it covers."""
    tallest = max(map(len, position.columns))
    return [
        (column[-depth], index)
        for depth in range(tallest, 0, -1)
        for index, column in enumerate(position.columns)
        if depth <= len(column)
    ]
