"""The deck that a seed stands for.

``random.shuffle`` may change between Pythons, and a seed must give the same deck for
ever, so the method is spelled out here. Version 1:

1. The byte stream is SHA-256 of ``acesup-shuffle-v1``, a four-byte big-endian counter
   and the seed in UTF-8, for the counter 0, 1, 2 and so on.
2. Start from 2C..AC 2D..AD 2H..AH 2S..AS. For i from 51 down to 1, swap card i with
   card j, where j is the next byte modulo i + 1.
3. Skip any byte at or above the largest multiple of i + 1 that fits in 256. Without
   that, small values of j would come up more often.
"""

import hashlib
import itertools
from collections.abc import Iterator

from game.engine._cards import ALL_CARDS, Deck

SHUFFLE_VERSION = 1


def shuffle(seed: str, version: int = 1) -> Deck:
    """The deck for ``seed``, which may be any text.

    >>> " ".join(map(str, shuffle("aces")[:4]))
    '9D JH 3S 4C'
    """
    if version != 1:
        raise ValueError(f"There is no shuffle version {version}.")
    stream = _byte_stream(seed)
    deck = list(ALL_CARDS)
    for i in range(len(deck) - 1, 0, -1):
        j = _below(i + 1, stream)
        deck[i], deck[j] = deck[j], deck[i]
    return tuple(deck)


def _byte_stream(seed: str) -> Iterator[int]:
    text = seed.encode("utf-8", "surrogatepass")
    for counter in itertools.count():
        yield from hashlib.sha256(b"acesup-shuffle-v1" + counter.to_bytes(4, "big") + text).digest()


def _below(bound: int, stream: Iterator[int]) -> int:
    limit = 256 - 256 % bound
    while (byte := next(stream)) >= limit:
        pass
    return byte % bound
