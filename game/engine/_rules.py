"""The three rule sets: what is legal, what it does, and when the deal is over."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType

from game.engine._actions import DEAL, Action, Deal, Discard, Move
from game.engine._cards import ACE, Card
from game.engine._errors import IllegalActionError
from game.engine._phrases import Phrase
from game.engine._position import COLUMNS, Position

_DISCARDS = [Discard(index) for index in range(COLUMNS)]
#: The cards left by a win: the four aces.
WIN = 4


class Status(StrEnum):
    PLAYING = "playing"
    STUCK = "stuck"
    WON = "won"


@dataclass(frozen=True, slots=True)
class Rules:
    """A rule set. Its methods look at one position; undo belongs to ``History``."""

    name: str
    win_needs_empty_stock: bool
    only_aces_move: bool

    def __str__(self) -> str:
        return self.name

    def legal_actions(self, position: Position) -> list[Action]:
        """Every discard, move and deal that ``apply`` accepts."""
        actions: list[Action] = [*_discards(position), *self._moves(position)]
        if position.stock:
            actions.append(DEAL)
        return actions

    def apply(self, position: Position, action: Action) -> Position:
        """The position after ``action``, or an ``IllegalActionError`` that says why not."""
        match action:
            case Discard(column):
                return _discard(position, column)
            case Move(source, target):
                return self._move(position, source, target)
            case Deal():
                return _deal(position)
        raise IllegalActionError(Phrase("There is nothing to undo."))

    def is_won(self, position: Position) -> bool:
        if position.on_table != WIN or (self.win_needs_empty_stock and position.stock):
            return False
        return all(card.rank == ACE for column in position.columns for card in column)

    def status(self, position: Position) -> Status:
        if self.is_won(position):
            return Status.WON
        if position.stock or self._can_reach_a_discard(position):
            return Status.PLAYING
        return Status.STUCK

    def cards_left(self, position: Position) -> int:
        """The score: 4 for a win, otherwise table plus stock."""
        return WIN if self.is_won(position) else position.on_table + len(position.stock)

    def auto_finish(self, position: Position) -> tuple[Discard, ...]:
        """The discards that win from here, if the stock is empty and they are enough.

        Their order can't matter: with nothing left to deal, a suit's highest top card
        stays on top until a higher one shows, so no discard spoils another.
        """
        if position.stock:
            return ()
        played = []
        while discards := _discards(position):
            played.append(discards[0])
            position = _discard(position, discards[0].column)
        return tuple(played) if self.is_won(position) else ()

    def _moves(self, position: Position) -> list[Move]:
        empty = [target for target, column in enumerate(position.columns) if not column]
        if not empty:
            return []
        return [
            Move(source, target)
            for source, column in enumerate(position.columns)
            if column and self._may_move(column[-1])
            for target in empty
        ]

    def _may_move(self, card: Card) -> bool:
        return card.rank == ACE or not self.only_aces_move

    def _move(self, position: Position, source: int, target: int) -> Position:
        card = _top(position, source)
        if _column(position, target):
            raise IllegalActionError(Phrase("Column %(column)s isn't empty.", column=target + 1))
        if not self._may_move(card):
            raise IllegalActionError(
                Phrase("Only an ace may move to an empty column in this game.")
            )
        columns = list(position.columns)
        columns[source], columns[target] = columns[source][:-1], (card,)
        return Position(tuple(columns), position.stock)

    def _can_reach_a_discard(self, position: Position) -> bool:
        # Moving a lone card uncovers nothing. Any other move uses up an empty column,
        # so this goes at most three deep.
        return bool(_discards(position)) or any(
            self._can_reach_a_discard(self._move(position, move.source, move.target))
            for move in self._moves(position)
            if len(position.columns[move.source]) > 1
        )


def _column(position: Position, index: int) -> tuple[Card, ...]:
    if not 0 <= index < COLUMNS:
        raise IllegalActionError(Phrase("There is no column %(column)s.", column=index + 1))
    return position.columns[index]


def _top(position: Position, index: int) -> Card:
    column = _column(position, index)
    if not column:
        raise IllegalActionError(Phrase("Column %(column)s is empty.", column=index + 1))
    return column[-1]


def _is_beaten(card: Card, position: Position) -> bool:
    return any(column and column[-1].beats(card) for column in position.columns)


def _discards(position: Position) -> list[Discard]:
    # Every move and every replayed action comes here, so it makes as few calls as it can.
    tops = [column[-1] for column in position.columns if column]
    highest = {suit: rank for rank, suit in sorted(tops)}
    return [
        _DISCARDS[index]
        for index, column in enumerate(position.columns)
        if column and column[-1].rank < highest[column[-1].suit]
    ]


def _discard(position: Position, index: int) -> Position:
    card = _top(position, index)
    if card.rank == ACE:
        raise IllegalActionError(Phrase("Aces are high, so they are never discarded."))
    if not _is_beaten(card, position):
        raise IllegalActionError(_why_it_stays(card))
    columns = list(position.columns)
    columns[index] = columns[index][:-1]
    return Position(tuple(columns), position.stock)


def _why_it_stays(card: Card) -> Phrase:
    if card.suit == "C":
        return Phrase("%(subject)s needs a higher club on top of another column.", subject=card)
    if card.suit == "D":
        return Phrase("%(subject)s needs a higher diamond on top of another column.", subject=card)
    if card.suit == "H":
        return Phrase("%(subject)s needs a higher heart on top of another column.", subject=card)
    return Phrase("%(subject)s needs a higher spade on top of another column.", subject=card)


def _deal(position: Position) -> Position:
    if not position.stock:
        raise IllegalActionError(Phrase("The stock is empty, and there is no second pass."))
    dealt = zip(position.columns, position.stock[:COLUMNS], strict=True)
    return Position(tuple((*column, card) for column, card in dealt), position.stock[COLUMNS:])


STANDARD = Rules("standard", win_needs_empty_stock=False, only_aces_move=False)
FULL_STOCK = Rules("full-stock", win_needs_empty_stock=True, only_aces_move=False)
ACES_ONLY = Rules("aces-only", win_needs_empty_stock=True, only_aces_move=True)

RULE_SETS: Mapping[str, Rules] = MappingProxyType(
    {rules.name: rules for rules in (STANDARD, FULL_STOCK, ACES_ONLY)}
)
