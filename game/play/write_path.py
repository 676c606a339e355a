"""The one path by which play reaches the database."""

from collections.abc import Sequence

from django.db import IntegrityError, connection, transaction

from game.common import sql
from game.play.models import Ending, Game, LogEntry
from game.play.progress import Progress
from game.play.signals import steps_stored


def store(steps: Sequence[Progress]) -> list[bool]:
    """Commit each step's log entry and ending, all in one transaction if possible.

    Returns whether each was stored. A step fails if another writer has already stored that version
    of its game. The other steps are still stored.
    """
    try:
        _insert(steps)
    except IntegrityError:
        if len(steps) == 1:
            return [False]
        middle = len(steps) // 2
        return store(steps[:middle]) + store(steps[middle:])
    return [True] * len(steps)


def _insert(steps: Sequence[Progress]) -> None:
    # Every process inserts in the same order, so that two can't deadlock.
    steps = sorted(steps, key=lambda step: (step.game.pk, step.version))
    is_plain = not any(step.ending or step.closed or step.game.is_in_room for step in steps)
    if is_plain and not connection.in_atomic_block:
        _log(steps)  # one statement is its own transaction, and saves two round trips
        return
    with transaction.atomic():
        _log(steps)
        _store_effects(steps)


def _log(steps: Sequence[Progress]) -> None:
    rows = [(s.game.pk, s.version, str(s.action), s.at_ms) for s in steps if s.action is not None]
    sql.insert(LogEntry, ("game", "number", "action", "at_ms"), rows)


def _store_effects(steps: Sequence[Progress]) -> None:
    """Store these steps' endings, close their games, and tell the other apps."""
    now = sql.now_as_text()
    ended = [step for step in steps if step.ending is not None]
    sql.insert(
        Ending,
        ("game", "version", "kind", "cards_left", "at_ms", "pending", "stored_at"),
        [
            (s.game.pk, s.version, s.ending, s.history.cards_left, s.at_ms, s.game.is_on_board, now)
            for s in ended
        ],
    )
    if closed := [step.game.pk for step in steps if step.closed]:
        Game.objects.filter(pk__in=closed).update(closed=True)
    # Last, so that receivers see a merge that the update waited for.
    steps_stored.send(Game, steps=steps)
