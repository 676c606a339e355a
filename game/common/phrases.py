"""Putting the engine's text, and messages that name cards, into the active language."""

from django.utils.translation import gettext

from game.common.card_names import card_as_object, card_as_subject
from game.engine import Card, Phrase


def worded(text: str | Exception) -> str:
    """A ``Phrase``, or an error that holds one, in the active language. Other text is unchanged."""
    said = text.args[0] if isinstance(text, Exception) and text.args else text
    if not isinstance(said, Phrase):
        return str(text)
    fill = sentence if said[0].isupper() else clause
    return fill(gettext(said.template), **said.values)


def clause(template: str, /, **values: object) -> str:
    """Fill in a translated template. Its values may be cards and phrases, as in a ``Phrase``."""
    return template % {name: _value(name, value) for name, value in values.items()}


def sentence(template: str, /, **values: object) -> str:
    """As ``clause``, with a capital first, since a translation may start with a card."""
    text = clause(template, **values)
    return text[:1].upper() + text[1:]


def _value(name: str, value: object) -> object:
    if isinstance(value, Card):
        return card_as_subject(value) if name == "subject" else card_as_object(value)
    return worded(value) if isinstance(value, Phrase) else value
