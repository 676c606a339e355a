"""Telling whether one deck is another in disguise.

A disguise is of use only if the two play alike. So most cards must still be dealt together, or most
suits must still fall in the same places. Unrelated shuffles come nowhere near either limit.
"""

from collections import Counter
from functools import lru_cache
from itertools import combinations, permutations

from game.engine import COLUMNS, SUITS

#: A deck deals 78 pairs of cards together. Two shuffles share 5 of them on average.
_LEAST_PAIRS = 30
#: Of 52 places. Two shuffles share 13 on average.
_LEAST_SUITS = 39

_RENAMINGS = [str.maketrans("".join(SUITS), "".join(order)) for order in permutations(SUITS)]


@lru_cache(maxsize=1000)
def look_alike(deck: str, other: str) -> bool:
    """It sees through renamed suits, reordered columns or rounds, and swaps of cards or ranks."""
    pairs = _pairs(other)
    return any(
        len(_pairs(renamed) & pairs) >= _LEAST_PAIRS or _same_suits(renamed, other) >= _LEAST_SUITS
        for renamed in map(deck.translate, _RENAMINGS)
    )


def _rounds(deck: str) -> list[list[str]]:
    cards = deck.split()
    return [cards[first : first + COLUMNS] for first in range(0, len(cards), COLUMNS)]


def _pairs(deck: str) -> set[tuple[str, str]]:
    return {pair for cards in _rounds(deck) for pair in combinations(sorted(cards), 2)}


def _same_suits(deck: str, other: str) -> int:
    """In how many places the suits agree, with the columns in the order that agrees best."""
    agreeing = Counter(
        (column, other_column)
        for cards, others in zip(_rounds(deck), _rounds(other), strict=True)
        for column, card in enumerate(cards)
        for other_column, other_card in enumerate(others)
        if card[1] == other_card[1]
    )
    orders = permutations(range(COLUMNS))
    return max(sum(agreeing[pair] for pair in enumerate(order)) for order in orders)
