"""The network's weights on disk: every layer in turn, as little-endian 16-bit 256ths."""

import struct
from collections.abc import Sequence
from functools import cache
from itertools import islice
from pathlib import Path

from game.bot._network import LAYERS
from game.engine import RULE_SETS, Rules

FOLDER = Path(__file__).with_name("weights")
_FORMAT = struct.Struct(f"<{sum(LAYERS)}h")


def pack(layers: Sequence[Sequence[float]]) -> bytes:
    return _FORMAT.pack(*(round(256 * weight) for layer in layers for weight in layer))


@cache
def load(rules: Rules) -> list[list[float]]:
    if RULE_SETS.get(rules.name) != rules:
        raise ValueError(f"The bots play only {', '.join(RULE_SETS)}.")
    stored = iter(_FORMAT.unpack((FOLDER / f"{rules.name}.bin").read_bytes()))
    return [[weight / 256 for weight in islice(stored, size)] for size in LAYERS]
