"""Keeping each racer's row in step with their game, and the ranks with who is left to rank."""

from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.db.models import Q
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.utils import timezone

from game.engine import COLUMNS, WIN, Status
from game.play.models import Game
from game.play.progress import Progress, in_tenths
from game.play.signals import steps_stored
from game.play.verification import Verdict
from game.players.models import Player
from game.races import ranks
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
    if ended := [game for game, step in latest.items() if step.best]:
        newly_done = Racer.objects.filter(game__in=ended, time_ms__isnull=False, done_at=None)
        newly_done.update(done_at=timezone.now())


@receiver(post_save, sender=Player)
def rank_after_ban(
    instance: Player, created: bool, update_fields: frozenset[str] | None, **_: object
) -> None:
    """A player may have been banned or let back. A race that is being settled must see that too."""
    if not created and (update_fields is None or "is_active" in update_fields):
        outdated = Q(verdict=Verdict.VERIFIED, rank__isnull=instance.is_active)
        racers = Racer.objects.filter(outdated | Q(verdict=""), game__player=instance)
        ranks.rank(ranks.races_of(racers))


@receiver(pre_delete, sender=Player)
@receiver(pre_delete, sender=Game)
def remove_from_races(instance: Player | Game, origin: object, **_: object) -> None:
    if isinstance(instance, Player):
        ranks.remove(Racer.objects.filter(game__player=instance))
    elif instance.is_in_room and getattr(origin, "model", type(origin)) is not Player:
        ranks.remove(Racer.objects.filter(game=instance))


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
