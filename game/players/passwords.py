"""Hashing a password before the transaction that stores it.

A hash takes a third of a second, and on SQLite every move waits for an open transaction. allauth
and the admin hash as they save, so ``Player.set_password`` takes the hash that is ready here.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.contrib.auth.hashers import make_password
from django.views.decorators.debug import sensitive_variables

_ready: ContextVar[dict[str, str]] = ContextVar("ready_hashes")


@contextmanager
@sensitive_variables()
def hashed_ahead(password: str) -> Iterator[None]:
    """Hash ``password`` now, for the first player who is given it in the ``with`` block."""
    token = _ready.set({password: make_password(password)} if password else {})
    try:
        yield
    finally:
        _ready.reset(token)


def take_hash(password: str) -> str | None:
    """Each hash is given out once, so that no two players share a salt."""
    return _ready.get({}).pop(password, None)
