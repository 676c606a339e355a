"""Finding a line of play to the best layout, by walking back through the rounds.

Every layout in a round's set can be reached from that round's deal. So stepping back
to any layout that is still in the set never leads to a dead end, and no search is
needed beyond getting out of the circles that moves can make.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.engine import COLUMNS, DEAL, Action, Discard, Move
from game.solver._diagram import Diagram

#: The column of each card on the table. A card is its level in the diagram.
Layout = dict[int, int]


class Round(NamedTuple):
    #: How many cards are out.
    dealt: int
    #: The set of layouts just after the deal.
    opening: int
    #: Every layout that play can reach from ``opening`` before the next deal.
    reachable: int


def walk_back(
    diagram: Diagram, rounds: Sequence[Round], beats: set[tuple[int, int]], movable: set[int]
) -> tuple[Action, ...]:
    layout = diagram.smallest(rounds[-1].reachable)
    backwards: list[Action] = []
    for current in reversed(rounds):
        while not diagram.contains(current.opening, layout):
            layout, actions = _step_back(diagram, current, layout, beats, movable)
            backwards += actions
        layout = {card: at for card, at in layout.items() if card <= current.dealt - COLUMNS}
        backwards.append(DEAL)

    line = backwards[-2::-1]  # the first round was on the table already
    while line and isinstance(line[-1], Move):  # the game is over before these
        line.pop()
    return tuple(line)


def _step_back(
    diagram: Diagram, current: Round, start: Layout, beats: set[tuple[int, int]], movable: set[int]
) -> tuple[Layout, list[Action]]:
    """Take back the fewest moves that lead to the deal or a discard, and that discard."""
    queue: deque[tuple[Layout, list[Action]]] = deque([(start, [])])
    seen = [start]
    while True:
        layout, actions = queue.popleft()
        if diagram.contains(current.opening, layout):
            return layout, actions
        for earlier, discard in _before_a_discard(layout, current.dealt, beats):
            if diagram.contains(current.reachable, earlier):
                return earlier, [*actions, discard]
        for earlier, move in _before_a_move(layout, movable):
            if earlier not in seen and diagram.contains(current.reachable, earlier):
                seen.append(earlier)
                queue.append((earlier, [*actions, move]))


def _tops(layout: Layout) -> list[int]:
    """Each column's top card, or 0 where it is empty."""
    tops = [0] * COLUMNS
    for card, column in layout.items():
        tops[column] = max(tops[column], card)
    return tops


def _before_a_discard(
    layout: Layout, dealt: int, beats: set[tuple[int, int]]
) -> Iterator[tuple[Layout, Discard]]:
    tops = _tops(layout)
    for card in range(1, dealt + 1):
        if card in layout:
            continue
        winners = {column for column, top in enumerate(tops) if (top, card) in beats}
        for column, top in enumerate(tops):
            if top < card and winners - {column}:
                yield layout | {card: column}, Discard(column)


def _before_a_move(layout: Layout, movable: set[int]) -> Iterator[tuple[Layout, Move]]:
    tops = _tops(layout)
    columns = list(layout.values())
    for target, card in enumerate(tops):
        if card in movable and columns.count(target) == 1:
            for source, top in enumerate(tops):
                if top < card:
                    yield layout | {card: source}, Move(source, target)
