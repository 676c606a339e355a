"""How fast one socket may send."""

from enum import Enum, auto

MESSAGES_A_SECOND = 30
#: Allowed at once, so that messages bunched up by a poor connection aren't refused.
BURST = 60


class Verdict(Enum):
    ALLOW = auto()
    REFUSE = auto()
    HANG_UP = auto()


class FloodGuard:
    """A token bucket for messages, and a second one for how many may be refused."""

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
