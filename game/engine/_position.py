"""Where the cards are. What may be done with them is in ``Rules``."""

from dataclasses import dataclass

from game.engine._cards import Card, Deck

COLUMNS = 4


@dataclass(frozen=True, slots=True)
class Position:
    """Four columns, bottom card first, and the stock in dealing order."""

    columns: tuple[tuple[Card, ...], ...]
    stock: tuple[Card, ...]

    @classmethod
    def from_deck(cls, deck: Deck) -> "Position":
        """The opening position: one card on each column."""
        return cls(tuple((card,) for card in deck[:COLUMNS]), tuple(deck[COLUMNS:]))

    @property
    def on_table(self) -> int:
        return sum(map(len, self.columns))

    def __str__(self) -> str:
        piles = (*self.columns, self.stock)
        return " / ".join(" ".join(map(str, pile)) or "-" for pile in piles)
