"""Text for players, which a server can put into another language."""

from collections.abc import Mapping
from typing import Any, Self

from game.engine._cards import Card


class Phrase(str):
    """English text that remembers the template and the values it was made from.

    A card is named with its article. Where it is the sentence's subject, call it ``subject``,
    since some languages then give it another form.

    >>> phrase = Phrase("%(subject)s is higher.", subject=Card(12, "H"))
    >>> phrase, phrase.template
    ('The queen of hearts is higher.', '%(subject)s is higher.')
    """

    template: str
    values: Mapping[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        text = template % {
            name: f"the {value.name}" if isinstance(value, Card) else value
            for name, value in values.items()
        }
        if template.startswith("%(subject)s"):
            text = text[0].upper() + text[1:]
        phrase = super().__new__(cls, text)
        phrase.template, phrase.values = template, values
        return phrase

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.template,), dict(self.values)
