from django.contrib.admin.models import LogEntry
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from game.players.bots import ensure_bot
from game.players.models import Player


@receiver(pre_delete, sender=Player)
def keep_admin_history(instance: Player, **_: object) -> None:
    """Django deletes a player's entries with them, so System takes them over."""
    if entries := list(LogEntry.objects.filter(user=instance)):
        system = ensure_bot("system")
        for entry in entries:
            entry.user = system
            entry.change_message = f"{entry.get_change_message()} (By {instance}, since deleted.)"
        LogEntry.objects.bulk_update(entries, ["user", "change_message"], batch_size=100)
