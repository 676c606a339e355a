"""A stand-in for German, so that tests depend on no real translation."""

import re
from contextlib import contextmanager

from babel.messages import Catalog
from django.test import override_settings

from tests.languages.catalogues import compiled, messages_in_source

_NOT_WORDS = r"%\(\w+\)s|<[^>]*>"


def shouted(text):
    """In capitals, so that English which was never marked stands out."""
    return re.sub(f"({_NOT_WORDS})|[a-z]", lambda found: found[1] or found[0].upper(), text)


@contextmanager
def made_up_german(folder, chosen=None):
    """Every message is shouted, unless it is in ``chosen``, by its text or (context, text)."""
    catalogue, chosen = Catalog("de", fuzzy=False), chosen or {}
    for message in filter(lambda each: each.id, messages_in_source("django")):
        if message.pluralizable:
            said = tuple(map(shouted, message.id))
        else:
            key = (message.context, message.id) if message.context else message.id
            is_date = re.search(r"\bj [FM]\b", message.id)
            said = chosen.get(key, message.id if is_date else shouted(message.id))
        catalogue.add(message.id, said, context=message.context)
    file = folder / "de/LC_MESSAGES/django.mo"
    file.parent.mkdir(parents=True)
    file.write_bytes(compiled(catalogue))
    with override_settings(LOCALE_PATHS=[folder]):
        yield
