"""A deck as 52 letters, for a link that shouldn't show its cards at a glance."""

from string import ascii_letters

_CARDS = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]


def code_of_deck(deck: str) -> str:
    return "".join(ascii_letters[_CARDS.index(card)] for card in deck.split())


def deck_from_code(code: str) -> str:
    if sorted(code) != sorted(ascii_letters):
        raise ValueError(code)
    return " ".join(_CARDS[ascii_letters.index(letter)] for letter in code)
