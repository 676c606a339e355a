"""Copying a game's progress to its racer's row, where rivals read it."""

from collections.abc import Collection
from typing import NamedTuple

from django.utils import timezone

from game.common import sql
from game.engine import DEAL, WIN, Status
from game.play.progress import LAST_ROUND, Progress, in_tenths
from game.races.models import Racer


class Shown(NamedTuple):
    """What rivals may know of a game. The names are ``Racer``'s."""

    version: int
    state: str
    cards_left: int
    round: int
    undos: int
    peeked: bool
    time_ms: int | None

    @classmethod
    def of(cls, step: Progress) -> "Shown":
        history, best = step.history, step.best
        state = Racer.State.STUCK if history.status is Status.STUCK else Racer.State.PLAYING
        cards_left, time_ms = history.cards_left, None
        # Undoing a win doesn't put its player back in the race.
        if best and (step.closed or best.cards_left == WIN):
            state = Racer.State.WON if best.cards_left == WIN else Racer.State.FINISHED
            cards_left, time_ms = best.cards_left, in_tenths(best.at_ms)
        return cls(
            step.version,
            state.value,
            cards_left,
            step.round,
            history.undos,
            history.peeked,
            time_ms,
        )


def copy_progress(latest: Collection[Progress]) -> None:
    """Every move in a race runs this, and the ORM's bulk update would cost more than the move."""
    racing = [step for step in latest if step.turn is None]
    sql.update(Racer, "game", Shown._fields, [(step.game.pk, *Shown.of(step)) for step in racing])
    if ended := [step.game.pk for step in racing if step.best]:
        newly_done = Racer.objects.filter(game__in=ended, time_ms__isnull=False, done_at=None)
        newly_done.update(done_at=timezone.now())
    # In a showdown a deal is the server's action, and says nothing of the player.
    acts = [step for step in latest if step.turn and (step.action != DEAL or step.is_done)]
    rows = [(step.game.pk, step.round, _ready_to(step)) for step in acts]
    sql.update(Racer, "game", ["acted_in", "ready_to"], rows)


def _ready_to(step: Progress) -> int:
    if step.is_done:
        return LAST_ROUND
    return step.round if step.turn and step.turn.ready else step.round - 1
