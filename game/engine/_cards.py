"""The 52 cards."""

from typing import NamedTuple

ACE = 14
SUITS = "CDHS"
RANK_CODES = dict(zip(range(2, ACE + 1), "23456789TJQKA", strict=True))
SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
_RANK_NAMES = {11: "jack", 12: "queen", 13: "king", ACE: "ace"}


class Card(NamedTuple):
    """A rank from 2 to 14 (the ace) and one of the letters in ``SUITS``.

    >>> str(Card(12, "H")), Card(12, "H").name
    ('QH', 'queen of hearts')
    """

    rank: int
    suit: str

    def __str__(self) -> str:
        return RANK_CODES[self.rank] + self.suit

    @property
    def name(self) -> str:
        return f"{_RANK_NAMES.get(self.rank, self.rank)} of {SUIT_NAMES[self.suit]}"

    def beats(self, other: "Card") -> bool:
        """Whether this card, on top of a column, lets ``other`` be discarded."""
        return self.suit == other.suit and self.rank > other.rank


Deck = tuple[Card, ...]

# Every shuffle starts from this order, so changing it would change every seed's deck.
ALL_CARDS: Deck = tuple(Card(rank, suit) for suit in SUITS for rank in RANK_CODES)
