"""Solving a position: close the set of layouts, deal, and repeat."""

from dataclasses import dataclass
from typing import Literal

from game.engine import ACE, COLUMNS, Action, Card, Position, Rules
from game.solver._diagram import BudgetSpentError, Diagram
from game.solver._line import Round, walk_back

INTERPRETED_NOTICE = (
    "The solver is running as plain Python, as are the bots: the same answers, but much slower. "
    "To compile them, install a C compiler and Python's headers, then install Aces Up again."
)

# The first passes deal only on layouts within this many cards of the round's smallest. They are far
# quicker, and a win that they find is a proof. The last pass keeps every layout.
_SLACKS = (0, 2, None)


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


def solve(
    position: Position, rules: Rules, budget: Budget | None = None, *, with_moves: bool = True
) -> Solution:
    """The best that can be done from ``position``. Never a guess.

    Without the moves, it takes less time.
    """
    if rules.is_won(position):
        return Solution(rules.cards_left(position))
    try:
        return _search(position, rules, budget or Budget(), with_moves)
    except BudgetSpentError as spent:
        return Solution(None, ran_out_of=spent.args[0])


def _search(position: Position, rules: Rules, budget: Budget, with_moves: bool) -> Solution:
    on_table = _in_dealing_order(position)
    in_stock = [(card, index % COLUMNS) for index, card in enumerate(position.stock)]
    # Each card's level in the diagram, and the column that it starts in or is dealt to.
    cards = {level: card for level, (card, _) in enumerate(on_table + in_stock, 1)}
    homes = {level: column for level, (_, column) in enumerate(on_table + in_stock, 1)}

    beats = [(a, b) for a in cards for b in cards if cards[a].beats(cards[b])]
    movable = [level for level in cards if cards[level].rank == ACE or not rules.only_aces_move]
    diagram = Diagram(beats, movable, int(min(budget.megabytes, 2**20) * 2**20), budget.seconds)
    last_ace = max(level for level in cards if cards[level].rank == ACE)

    def play_out(slack: int | None) -> list[Round]:
        rounds: list[Round] = []
        layouts = diagram.bare_table()
        placed = 0
        for dealt in range(len(on_table), len(cards) + 1, COLUMNS):
            if slack is not None:
                layouts = diagram.within(layouts, diagram.fewest(layouts) + slack)
            for level in range(placed + 1, dealt + 1):
                layouts = diagram.place(layouts, level, homes[level])
            placed = dealt
            rounds.append(Round(dealt, layouts, diagram.close(layouts)))
            layouts = rounds[-1].reachable
            # Aces never go, so once all four are out, four cards left are the aces.
            can_end = not rules.win_needs_empty_stock and dealt >= last_ace
            if can_end and diagram.fewest(layouts) == 4:
                break
        return rounds

    for slack in _SLACKS:
        rounds = play_out(slack)
        fewest = diagram.fewest(rounds[-1].reachable)
        if fewest == 4:
            break
    if not with_moves:
        return Solution(fewest)
    return Solution(fewest, walk_back(diagram, rounds, set(beats), set(movable)))


def _in_dealing_order(position: Position) -> list[tuple[Card, int]]:
    """The table's cards with their columns, each after all those that it covers."""
    tallest = max(map(len, position.columns))
    return [
        (column[-depth], index)
        for depth in range(tallest, 0, -1)
        for index, column in enumerate(position.columns)
        if depth <= len(column)
    ]
