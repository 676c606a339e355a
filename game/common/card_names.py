"""A card's name in the active language.

Each rank is a whole message, because the article depends on the rank and the suit may stand between
the two, as in "die Herz-Dame".
"""

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrPromise

from game.engine import ACE, Card

_SUITS = {
    # Translators: A suit, as it is written in a card's name, like "queen of clubs".
    "C": pgettext_lazy("suit in a card's name", "clubs"),
    "D": pgettext_lazy("suit in a card's name", "diamonds"),
    "H": pgettext_lazy("suit in a card's name", "hearts"),
    "S": pgettext_lazy("suit in a card's name", "spades"),
}
#: In each table, the message for every rank from 2 to 10.
_NUMBER = 0
_IN_A_LIST = {
    11: pgettext_lazy("card in a list", "jack of %(suit)s"),
    12: pgettext_lazy("card in a list", "queen of %(suit)s"),
    13: pgettext_lazy("card in a list", "king of %(suit)s"),
    ACE: pgettext_lazy("card in a list", "ace of %(suit)s"),
    _NUMBER: pgettext_lazy("card in a list", "%(number)s of %(suit)s"),
}
_AS_SUBJECT = {
    # Translators: It fills the placeholder "subject". Start in lower case: the first letter
    # of a message is made a capital afterwards.
    11: pgettext_lazy("card as subject", "the jack of %(suit)s"),
    12: pgettext_lazy("card as subject", "the queen of %(suit)s"),
    13: pgettext_lazy("card as subject", "the king of %(suit)s"),
    ACE: pgettext_lazy("card as subject", "the ace of %(suit)s"),
    _NUMBER: pgettext_lazy("card as subject", "the %(number)s of %(suit)s"),
}
_AS_OBJECT = {
    # Translators: The direct object (accusative). It fills the placeholders "card", "cards"
    # and "other", so word those messages to need no other case and no contracted article.
    11: pgettext_lazy("card as object", "the jack of %(suit)s"),
    12: pgettext_lazy("card as object", "the queen of %(suit)s"),
    13: pgettext_lazy("card as object", "the king of %(suit)s"),
    ACE: pgettext_lazy("card as object", "the ace of %(suit)s"),
    _NUMBER: pgettext_lazy("card as object", "the %(number)s of %(suit)s"),
}


def card_name(card: Card) -> str:
    """Like "queen of hearts", for a list."""
    return _named(card, _IN_A_LIST)


def card_as_subject(card: Card) -> str:
    """Like "the queen of hearts"."""
    return _named(card, _AS_SUBJECT)


def card_as_object(card: Card) -> str:
    return _named(card, _AS_OBJECT)


def _named(card: Card, messages: dict[int, StrPromise]) -> str:
    message = str(messages.get(card.rank, messages[_NUMBER]))
    return message % {"number": card.rank, "suit": _SUITS[card.suit]}
