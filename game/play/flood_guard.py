"""How fast one socket may send."""

from enum import Enum, auto

MESSAGES_A_SECOND = 30
#: Messages allowed at once, so that those bunched up by a poor connection aren't refused.
BURST = 60


class Verdict(Enum):
    ALLOW = auto()
    REFUSE = auto()
    HANG_UP = auto()


class FloodGuard:
    """Two token buckets: one for the messages allowed, and one for refusals before hanging up."""

    __slots__ = ("_at", "_patience", "_tokens")

    def __init__(self, now: float) -> None:
        self._at = now
        self._tokens = self._patience = float(BURST)

    def judge(self, now: float) -> Verdict:
        """The verdict on a message that arrived at ``now``, in seconds."""
        passed, self._at = now - self._at, now
        self._tokens = min(BURST, self._tokens + passed * MESSAGES_A_SECOND)
        self._patience = min(BURST, self._patience + passed * MESSAGES_A_SECOND)
        if self._tokens >= 1:
            self._tokens -= 1
            return Verdict.ALLOW
        self._patience -= 1
        return Verdict.REFUSE if self._patience >= 0 else Verdict.HANG_UP
