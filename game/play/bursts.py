"""Finding play that is too quick for a person, from the server's times alone.

The table plays ahead of the server, so taps made during a stall all arrive together when it ends.
An action's time is therefore only the latest moment at which it can have been tapped. The earliest
follows from the log too: nobody plays a card before the server has dealt it. A run of actions is a
burst if no person could have tapped it out between those two bounds.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.conf import settings

from game.engine import DEAL, UNDO

BURST_ACTIONS = 20
#: A silence this long may have been an outage.
_OUTAGE_MS = 1000
#: Actions that arrive closer than this may have been held up together.
_BUNCH_MS = 50


class Burst(NamedTuple):
    #: The versions of its first and last actions.
    first: int
    last: int
    each_ms: int


def first_burst(actions: Sequence[object], times_ms: Sequence[int], after: int) -> Burst | None:
    """The first run of actions, past version ``after``, that is too quick for a person.

    The run is judged by its average, so that one quick pair of taps makes no burst.
    """
    gaps = BURST_ACTIONS - 1
    tapped = list(_earliest_taps(actions, times_ms))
    for last in range(after + gaps, len(times_ms)):
        first = last - gaps
        at_a_persons_pace = tapped[first] + gaps * settings.HOLD_UNDER_MS
        tapped[last] = max(tapped[last], at_a_persons_pace)
        if tapped[last] > times_ms[last]:
            return Burst(first + 1, last + 1, (times_ms[last] - times_ms[first]) // gaps)
    return None


def _earliest_taps(actions: Sequence[object], times_ms: Sequence[int]) -> Iterator[int]:
    """After an outage, an action may be as old as its cards. Otherwise, as old as its bunch."""
    earliest = previous = dealt_at = seen_at = silent_until = 0
    for action, at_ms, since in zip(actions, times_ms, _held_up_since(times_ms), strict=True):
        if at_ms - previous >= _OUTAGE_MS:
            silent_until = at_ms
        if action not in (DEAL, UNDO):  # those two need no sight of the cards
            seen_at = dealt_at
        earliest = max(earliest, seen_at, 0 if silent_until > seen_at else since)
        yield earliest
        previous = at_ms
        if action == DEAL:
            dealt_at = at_ms


def _held_up_since(times_ms: Sequence[int]) -> Iterator[int]:
    """For each action in a bunch, the arrival before that bunch. For any other, its own."""
    since = 0
    for index, at_ms in enumerate(times_ms):
        previous = times_ms[index - 1] if index else 0
        if at_ms - previous >= _BUNCH_MS:
            is_last = index + 1 == len(times_ms)
            leads_a_bunch = not is_last and times_ms[index + 1] - at_ms < _BUNCH_MS
            since = previous if leads_a_bunch else at_ms
        yield since
