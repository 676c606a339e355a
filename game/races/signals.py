"""Keeping each racer's row in step with their game, and the ranks with who is left to rank."""

from collections.abc import Sequence

from django.db.models import Q
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from game.play.models import Game
from game.play.progress import Progress
from game.play.signals import steps_stored
from game.play.verification import Verdict
from game.players.models import Player
from game.races import racer_rows, ranks
from game.races.models import Racer


@receiver(steps_stored)
def copy_progress(steps: Sequence[Progress], **_: object) -> None:
    racer_rows.copy_progress(
        {step.game.pk: step for step in steps if step.game.is_in_room}.values()
    )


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
