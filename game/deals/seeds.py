"""The seeds that the server will store."""

import re
import secrets
from collections.abc import Iterator

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LONGEST_SEED = 200


def secret_seed() -> str:
    """A seed that nothing predicts."""
    return secrets.token_hex(16)


def secret_seeds() -> Iterator[str]:
    while True:
        yield secret_seed()


def validate_seed(seed: str) -> None:
    if not seed:
        raise ValidationError(_("The seed is empty."))
    if len(seed) > LONGEST_SEED:
        too_long = _("A seed has at most %(most)s characters, not %(length)s.")
        raise ValidationError(too_long % {"most": LONGEST_SEED, "length": len(seed)})
    if any(letter == "\0" or "\ud800" <= letter <= "\udfff" for letter in seed):
        raise ValidationError(_("The seed holds a character that isn't text."))


def is_guessable(seed: str) -> bool:
    """Whether a search through words, dates and short strings could well find it.

    A word or a number counts for no more than one pick from a dictionary, and a year for nothing.
    """
    parts = set(re.findall(r"[A-Z]?[a-z]+|[^\W\d_]+|\d+", seed))
    bits = sum(min(4 * len(set(part)), 14) for part in parts if not re.fullmatch(r"20\d\d", part))
    return bits < 56
