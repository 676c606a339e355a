"""Putting the compiled parts together, and translating between them and the engine."""

import hashlib
import secrets
import threading
from collections.abc import Iterable, Sequence
from enum import IntEnum

from game.bot import _weights
from game.bot._chance import Chance
from game.bot._chooser import Chooser
from game.bot._dealer import Dealer
from game.bot._features import Features
from game.bot._judge import Judge
from game.bot._network import Network
from game.bot._table import Table
from game.engine import (
    ACE,
    ALL_CARDS,
    COLUMNS,
    DEAL,
    SUITS,
    Action,
    Card,
    Discard,
    Move,
    Position,
    Rules,
)

#: The engine's action for each code that the table and the dealer use.
ACTIONS: tuple[Action, ...] = (
    *map(Discard, range(COLUMNS)),
    *(Move(source, target) for source in range(COLUMNS) for target in range(COLUMNS)),
    DEAL,
)

_CODES = {card: 16 * SUITS.index(card.suit) + card.rank for card in ALL_CARDS}
_ACES = {code for card, code in _CODES.items() if card.rank == ACE}

Columns = Sequence[Sequence[Card]]


class Style(IntEnum):
    """The ways of playing that the chooser knows."""

    EXPERT = 0
    CASUAL = 1
    SOUND = 2
    NOVICE = 3
    RANDOM = 4


class Mind:
    """It holds working state, so each thread needs its own."""

    def __init__(self, rules: Rules, layers: Sequence[Sequence[float]]) -> None:
        self.table = Table(rules.only_aces_move, rules.win_needs_empty_stock)
        self.network = Network(Features(self.table), layers)
        self.judge = Judge(self.table, self.network)
        self.chooser = Chooser(self.table, self.judge)
        self.dealer = Dealer(self.table, self.judge, self.chooser)

    def look(self, columns: Columns, unseen: Iterable[Card]) -> int:
        """Set up the compiled table with these cards, and return their layout."""
        return self.table.lay(*_encode(columns, unseen))

    def load(self, position: Position) -> None:
        self.dealer.load(*_encode(position.columns, position.stock))


class _Minds(threading.local):
    def __init__(self) -> None:
        self.by_rules: dict[Rules, Mind] = {}


_minds = _Minds()


def mind_for(rules: Rules) -> Mind:
    if rules not in _minds.by_rules:
        _minds.by_rules[rules] = Mind(rules, _weights.load(rules))
    return _minds.by_rules[rules]


def chance_from(seed: str | None) -> Chance:
    text = secrets.token_hex() if seed is None else seed
    chance = Chance()
    chance.seed(int.from_bytes(hashlib.sha256(text.encode("utf-8", "surrogatepass")).digest()[:6]))
    return chance


def _encode(columns: Columns, stock: Iterable[Card]) -> tuple[list[list[int]], list[int]]:
    # The compiled code checks no index, so it must never be given an impossible position.
    table = [[_CODES[card] for card in column] for column in columns]
    unseen = [_CODES[card] for card in stock]
    cards = set(unseen).union(*table)
    if len(table) != COLUMNS or len(unseen) % COLUMNS:
        raise ValueError("A position has four columns, and a stock that is a multiple of four.")
    if len(cards) != len(unseen) + sum(map(len, table)) or not cards >= _ACES:
        raise ValueError("A position holds all four aces, and no card twice.")
    return table, unseen
