"""A card's name in the active language.

Each rank is a whole message, because the article depends on the rank and the suit may stand between
the two, as in "die Herz-Dame".
"""

from django.utils.translation import pgettext, pgettext_lazy

from game.engine import ACE, Card

_SUITS = {
    # Translators: A suit, as it is written in a card's name, like "queen of clubs".
    "C": pgettext_lazy("suit in a card's name", "clubs"),
    "D": pgettext_lazy("suit in a card's name", "diamonds"),
    "H": pgettext_lazy("suit in a card's name", "hearts"),
    "S": pgettext_lazy("suit in a card's name", "spades"),
}


def card_name(card: Card) -> str:
    """Like "queen of hearts", for a list."""
    courts = {
        11: pgettext("card in a list", "jack of %(suit)s"),
        12: pgettext("card in a list", "queen of %(suit)s"),
        13: pgettext("card in a list", "king of %(suit)s"),
        ACE: pgettext("card in a list", "ace of %(suit)s"),
    }
    number = pgettext("card in a list", "%(number)s of %(suit)s")
    return _named(card, courts.get(card.rank, number))


def card_as_subject(card: Card) -> str:
    """Like "the queen of hearts"."""
    courts = {
        # Translators: It fills the placeholder "subject". Start in lower case: the first letter
        # of a message is made a capital afterwards.
        11: pgettext("card as subject", "the jack of %(suit)s"),
        12: pgettext("card as subject", "the queen of %(suit)s"),
        13: pgettext("card as subject", "the king of %(suit)s"),
        ACE: pgettext("card as subject", "the ace of %(suit)s"),
    }
    number = pgettext("card as subject", "the %(number)s of %(suit)s")
    return _named(card, courts.get(card.rank, number))


def card_as_object(card: Card) -> str:
    courts = {
        # Translators: The direct object (accusative). It fills the placeholders "card", "cards"
        # and "other", so word those messages to need no other case and no contracted article.
        11: pgettext("card as object", "the jack of %(suit)s"),
        12: pgettext("card as object", "the queen of %(suit)s"),
        13: pgettext("card as object", "the king of %(suit)s"),
        ACE: pgettext("card as object", "the ace of %(suit)s"),
    }
    number = pgettext("card as object", "the %(number)s of %(suit)s")
    return _named(card, courts.get(card.rank, number))


def _named(card: Card, template: str) -> str:
    return template % {"number": card.rank, "suit": _SUITS[card.suit]}
