from collections.abc import Sequence

from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from game.common.task_queue import enqueue, enqueue_on_commit
from game.deals.signals import deal_graded
from game.play.models import Game
from game.play.progress import Progress
from game.play.signals import steps_stored
from game.players.models import Player
from leaderboard.boards.tallies import update_boards
from leaderboard.tasks import verify


@receiver(steps_stored)
def verify_new_endings(steps: Sequence[Progress], **_: object) -> None:
    if any(step.ending and step.game.is_on_board for step in steps):
        enqueue_on_commit(verify)


@receiver(deal_graded)
def verify_waiting_endings(**_: object) -> None:
    enqueue(verify)


@receiver(post_save, sender=Player)
def update_players_rows(
    instance: Player, created: bool, update_fields: frozenset[str] | None, **_: object
) -> None:
    """A player may have been banned or let back, or marked as a bot or unmarked."""
    if not created and (update_fields is None or update_fields & {"is_active", "is_bot"}):
        update_boards(instance.pk)


@receiver(pre_delete, sender=Player)
@receiver(pre_delete, sender=Game)
def remove_from_boards(instance: Player | Game, origin: object, **_: object) -> None:
    if isinstance(instance, Player):
        update_boards(instance.pk, leaving=True)
    elif instance.is_on_board and getattr(origin, "model", type(origin)) is not Player:
        update_boards(instance.player_id, games=[instance], leaving=True)
