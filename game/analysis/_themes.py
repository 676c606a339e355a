"""What a puzzle teaches, found by trying the other choices along its simplest line."""

from enum import StrEnum
from itertools import accumulate

from game.analysis._lines import Line, LineFinder, departures, is_keeping, is_lone_move
from game.engine import ACE, Move, Position


class Theme(StrEnum):
    #: An ace must take the empty column, though another card could.
    FREE_AN_ACE = "free-an-ace"
    #: The same for any other card.
    WHICH_CARD = "which-card"
    #: A card must go to one empty column and not to another.
    WHICH_COLUMN = "which-column"
    #: A card that could go must stay.
    KEEP_A_DISCARD = "keep-a-discard"
    #: A card that covers nothing must move.
    LONE_CARD = "lone-card"


def themes_of(start: Position, line: Line, finder: LineFinder) -> tuple[Theme, ...]:
    """``line`` is the finder's simplest. Another choice is wrong if it leaves no win as simple.

    Nearly every puzzle asks which card to move, and usually more than once. So the first two
    themes are given only for want of any other, and the first such choice decides between them.
    """
    steps = list(zip(accumulate(line, finder.rules.apply, initial=start), line, strict=False))
    to_come = sum(departures(*step) for step in steps)
    found: set[Theme] = set()
    first_choice: Theme | None = None
    for position, action in steps:
        if is_keeping(position, action):
            found.add(Theme.KEEP_A_DISCARD)
        if is_lone_move(position, action):
            found.add(Theme.LONE_CARD)
        if isinstance(action, Move):
            moves = _Moves(position, finder, to_come)
            if moves.has_wrong_column(action):
                found.add(Theme.WHICH_COLUMN)
            if not (found or first_choice) and moves.has_wrong_card():
                is_ace = position.columns[action.source][-1].rank == ACE
                first_choice = Theme.FREE_AN_ACE if is_ace else Theme.WHICH_CARD
        to_come -= departures(position, action)
    return tuple(each for each in Theme if (each in found if found else each is first_choice))


class _Moves:
    """The moves of one position, from which a win needs ``to_come`` departures from habit."""

    def __init__(self, position: Position, finder: LineFinder, to_come: int) -> None:
        self._position, self._finder, self._to_come = position, finder, to_come
        self._legal = [a for a in finder.rules.legal_actions(position) if isinstance(a, Move)]

    def has_wrong_column(self, right: Move) -> bool:
        others = (move for move in self._legal if move.source == right.source and move != right)
        return any(map(self._is_wrong, others))

    def has_wrong_card(self) -> bool:
        covering = {move.source for move in self._legal if not is_lone_move(self._position, move)}
        return any(
            all(self._is_wrong(move) for move in self._legal if move.source == source)
            for source in covering
        )

    def _is_wrong(self, move: Move) -> bool:
        after = self._finder.rules.apply(self._position, move)
        spare = self._to_come - departures(self._position, move)
        return self._finder.simplest(after, spare) is None
