"""The hash that commits a day to its deck. It needs no Django, so that an auditor can use it."""

import hashlib


def deck_hash(salt: str, deck: str) -> str:
    return hashlib.sha256(f"{salt}:{deck}".encode()).hexdigest()
