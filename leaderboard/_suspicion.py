"""Signs that a legal game wasn't played by a person, or wasn't played blind."""

from collections.abc import Sequence
from typing import NamedTuple

from django.conf import settings

from game.analysis import LEAST_PRUDENCE, prudence
from game.engine import Status, parse_start
from game.play.progress import Progress

BURST_ACTIONS = 20


class Burst(NamedTuple):
    #: The version of its last action.
    last: int
    reason: str


def first_burst(times_ms: Sequence[int], after: int) -> Burst | None:
    """The first run of actions, past version ``after``, that is too quick for a person.

    The run is judged by its average, so that neither one quick pair of taps makes a burst nor
    one pause hides it.
    """
    gaps = BURST_ACTIONS - 1
    for first in range(after, len(times_ms) - gaps):
        took = times_ms[first + gaps] - times_ms[first]
        if took < gaps * settings.HOLD_UNDER_MS:
            last = first + BURST_ACTIONS
            reason = f"Actions {first + 1} to {last} took {took // gaps} ms each."
            return Burst(last, f"{reason} That is quicker than a person plays.")
    return None


def doubt_about(ending: Progress) -> str:
    """Why a win without peeking looks as if it knew the stock. Empty if it doesn't."""
    history = ending.history
    if history.status is not Status.WON or history.peeked:
        return ""
    kept = prudence(parse_start(ending.game.deck), history.rules, history.line())
    if kept >= LEAST_PRUDENCE:
        return ""
    return f"It won without peeking, by choices that the expert rates at {kept:.1%} of its own."
