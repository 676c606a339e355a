"""Keeping each racer's row in step with their game."""

from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.dispatch import receiver

from game.engine import COLUMNS, WIN, Status
from game.play.progress import Progress, in_tenths
from game.play.signals import steps_stored
from game.races.models import Racer

_FIELDS = ["version", "state", "cards_left", "round", "undos", "peeked", "time_ms"]


@receiver(steps_stored)
def copy_progress(steps: Sequence[Progress], **_: object) -> None:
    """Every move in a race runs this, and the ORM's bulk update would cost more than the move."""
    if not (latest := {step.game.pk: step for step in steps if step.game.is_in_room}):
        return
    settings = ", ".join(f"{connection.ops.quote_name(name)} = %s" for name in _FIELDS)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {Racer._meta.db_table} SET {settings} WHERE game_id = %s",
            [(*_values(latest[game]), game) for game in sorted(latest)],
        )


def _values(step: Progress) -> tuple[Any, ...]:
    history, best = step.history, step.best
    state = Racer.State.STUCK if history.status is Status.STUCK else Racer.State.PLAYING
    cards_left, time_ms = history.cards_left, None
    # Undoing a win doesn't put its player back in the race.
    if best and (step.closed or best.cards_left == WIN):
        state = Racer.State.WON if best.cards_left == WIN else Racer.State.FINISHED
        cards_left, time_ms = best.cards_left, in_tenths(best.at_ms)
    rounds = 13 - len(history.position.stock) // COLUMNS
    return step.version, state.value, cards_left, rounds, history.undos, history.peeked, time_ms
