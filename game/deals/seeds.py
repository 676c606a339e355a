"""The seeds that the server will store."""

import secrets
from collections.abc import Iterator

from django.core.exceptions import ValidationError

LONGEST_SEED = 200


def secret_seed() -> str:
    """A seed that nothing predicts."""
    return secrets.token_hex(16)


def secret_seeds() -> Iterator[str]:
    while True:
        yield secret_seed()


def validate_seed(seed: str) -> None:
    if not seed:
        raise ValidationError("The seed is empty.")
    if len(seed) > LONGEST_SEED:
        raise ValidationError(f"A seed has at most {LONGEST_SEED} characters, not {len(seed)}.")
    if any(letter == "\0" or "\ud800" <= letter <= "\udfff" for letter in seed):
        raise ValidationError("The seed holds a character that isn't text.")
