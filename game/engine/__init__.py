"""The rules of Aces Up, as pure functions over immutable values.

Nothing here touches Django, a file or a clock. The names in ``__all__`` are the
public interface.

>>> game = History.start(parse_position("KS / 5S / AH AC / AD / AS 2C 3C 4C"), STANDARD)
>>> [str(action) for action in game.legal_actions()]
['x2', 'd']
>>> str(game.play(parse_action("x2")).position)
'KS / - / AH AC / AD / AS 2C 3C 4C'
"""

from game.engine._actions import DEAL, UNDO, Action, Deal, Discard, Move, Undo
from game.engine._cards import ACE, ALL_CARDS, SUITS, Card, Deck
from game.engine._errors import IllegalActionError, NotationError
from game.engine._history import History
from game.engine._notation import (
    format_deck,
    parse_action,
    parse_card,
    parse_deck,
    parse_position,
    parse_start,
)
from game.engine._phrases import Phrase
from game.engine._position import COLUMNS, Position
from game.engine._rules import ACES_ONLY, FULL_STOCK, RULE_SETS, STANDARD, WIN, Rules, Status
from game.engine._shuffle import SHUFFLE_VERSION, shuffle

__all__ = [
    "ACE",
    "ACES_ONLY",
    "ALL_CARDS",
    "COLUMNS",
    "DEAL",
    "FULL_STOCK",
    "RULE_SETS",
    "SHUFFLE_VERSION",
    "STANDARD",
    "SUITS",
    "UNDO",
    "WIN",
    "Action",
    "Card",
    "Deal",
    "Deck",
    "Discard",
    "History",
    "IllegalActionError",
    "Move",
    "NotationError",
    "Phrase",
    "Position",
    "Rules",
    "Status",
    "Undo",
    "format_deck",
    "parse_action",
    "parse_card",
    "parse_deck",
    "parse_position",
    "parse_start",
    "shuffle",
]
