"""Reading cards, decks, positions and actions from text.

Writing is ``str()`` of the thing itself, or ``format_deck``. The readers also take what
people and their programs make of that: lower case, ``10`` for ``T``, suit symbols, and
commas, semicolons, quotes or brackets between cards.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from game.engine._actions import DEAL, UNDO, Action, Discard, Move
from game.engine._cards import ACE, ALL_CARDS, Card, Deck
from game.engine._errors import NotationError
from game.engine._phrases import Phrase
from game.engine._position import COLUMNS, Position

_CARDS = {str(card): card for card in ALL_CARDS}
_ALL_ACTIONS: tuple[Action, ...] = (
    DEAL,
    UNDO,
    *(Discard(column) for column in range(COLUMNS)),
    *(Move(a, b) for a in range(COLUMNS) for b in range(COLUMNS) if a != b),
)
_ACTIONS = {str(action): action for action in _ALL_ACTIONS}

# Phones put a variation selector after a suit symbol to choose its emoji form.
_SUIT_LETTERS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f")
_WORD = re.compile(r"[^\s,;\"'\u2018\u2019\u201c\u201d\[\]\ufeff\u200b]+")
# Word processors turn a lone hyphen into a dash.
_NO_CARDS = (["-"], ["\u2013"], ["\u2014"])


def format_deck(deck: Iterable[Card]) -> str:
    return " ".join(map(str, deck))


def parse_card(text: str) -> Card:
    """
    >>> parse_card("10♥") == parse_card("th") == Card(10, "H")
    True
    """
    card = _CARDS.get(text.strip().translate(_SUIT_LETTERS).upper().replace("10", "T"))
    if card is None:
        raise NotationError(
            # Translators: Keep 4D and QS. Cards are typed in English letters in every language.
            Phrase(
                "%(text)s is not a card. Write rank then suit, like 4D or QS.", text=_quote(text)
            )
        )
    return card


def parse_action(text: str) -> Action:
    """
    >>> parse_action("m13")
    Move(source=0, target=2)
    """
    action = _ACTIONS.get(text.strip().lower())
    if action is None:
        raise NotationError(
            Phrase(
                "%(text)s is not an action. Use x1 to x4, a move like m13, d or u.",
                text=_quote(text),
            )
        )
    return action


def parse_deck(text: str) -> Deck:
    """All 52 cards in dealing order. In a text of several lines, errors name the line."""
    lines = text.splitlines()
    deck: list[Card] = []
    repeats: list[str] = []
    for number, line in enumerate(lines, 1):
        try:
            cards = _parse_pile(line)
        except NotationError as error:
            if len(lines) == 1:
                raise
            fault = Phrase("Line %(number)s: %(fault)s", number=number, fault=error.args[0])
            raise NotationError(fault) from None
        for card in cards:
            if card in deck:
                placed = Phrase("%(code)s (line %(number)s)", code=str(card), number=number)
                repeats.append(placed if len(lines) > 1 else str(card))
            else:
                deck.append(card)

    if not deck:
        raise NotationError(
            Phrase("The deck is empty. It needs all 52 cards, like 4D AS TC and so on.")
        )
    missing = [str(card) for card in ALL_CARDS if card not in deck]
    if repeats or missing:
        raise NotationError(_deck_fault(list(dict.fromkeys(repeats)), missing))
    return tuple(deck)


def parse_position(text: str) -> Position:
    """Four columns and the stock, separated by ``/``, with ``-`` for no cards.

    >>> parse_position("AH 5H KS / AS AD 9H / AC 2C / - / -").on_table
    8
    """
    parts = text.split("/")
    if len(parts) != COLUMNS + 1:
        raise NotationError(
            f"A position is four columns and the stock, separated by '/'. "
            f"This has {len(parts)} parts, not 5."
        )
    *columns, stock = piles = [_parse_pile(part) for part in parts]
    counts = Counter(card for pile in piles for card in pile)
    if repeats := [str(card) for card, count in counts.items() if count > 1]:
        raise NotationError(f"The position repeats {_list(repeats)}.")
    if missing := [str(card) for card in ALL_CARDS if card.rank == ACE and card not in counts]:
        raise NotationError(f"The position is missing {_list(missing)}. Aces never leave the game.")
    if len(stock) % COLUMNS:
        raise NotationError(
            f"The stock is dealt four cards at a time, so it can't hold {len(stock)}."
        )
    return Position(tuple(columns), stock)


def parse_start(text: str) -> Position:
    """A position, or the opening position of a deck, whichever ``text`` is."""
    return parse_position(text) if "/" in text else Position.from_deck(parse_deck(text))


def _deck_fault(repeats: Sequence[str], missing: Sequence[str]) -> Phrase:
    if not missing:
        return Phrase("The deck repeats %(repeats)s.", repeats=_list(repeats))
    if not repeats:
        return Phrase("The deck is missing %(missing)s.", missing=_list(missing))
    both = {"repeats": _list(repeats), "missing": _list(missing)}
    return Phrase("The deck repeats %(repeats)s and is missing %(missing)s.", **both)


def _parse_pile(text: str) -> tuple[Card, ...]:
    words = _WORD.findall(unicodedata.normalize("NFKC", text))  # full-width letters, say
    return () if words in _NO_CARDS else tuple(map(parse_card, words))


def _quote(text: str, most: int = 20) -> str:
    return repr(text if len(text) <= most else text[:most] + "…")


def _list(names: Sequence[str], most: int = 8) -> str:
    listed = names[0]
    for name in names[1:most]:
        # Translators: This joins the items of a list.
        listed = Phrase("%(list)s, %(item)s", list=listed, item=name)
    if len(names) <= most:
        return listed
    # Translators: A list of cards, and how many more there are, which may be 1.
    return Phrase("%(list)s and %(number)s more", list=listed, number=len(names) - most)
