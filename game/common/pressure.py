"""Whether this process has a crowd waiting, so that work which nobody waits for should pause."""

import math
import time

_LASTS_SECONDS = 5
_pressed_at = -math.inf


def press() -> None:
    global _pressed_at
    _pressed_at = time.monotonic()


def is_high() -> bool:
    return time.monotonic() - _pressed_at < _LASTS_SECONDS
