from django.db.models.signals import post_save
from django.dispatch import receiver

from game.players.models import Player
from leaderboard.ratings.updates import mark_history_due


@receiver(post_save, sender=Player)
def rate_after_marking_as_bot(
    instance: Player, created: bool, update_fields: frozenset[str] | None, **_: object
) -> None:
    """A bot has no rating. Bans, rulings and deletions reach the ratings through the ranks."""
    may_have_changed = not created and (update_fields is None or "is_bot" in update_fields)
    if may_have_changed and instance.is_bot == instance.ratings.exists():
        mark_history_due(instance)
