from django.contrib.admin.models import LogEntry
from django.db.models import TextField, Value
from django.db.models.functions import Concat
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from game.players.bots import ensure_bot
from game.players.models import Player


@receiver(pre_delete, sender=Player)
def keep_admin_history(instance: Player, **_: object) -> None:
    """Django deletes a player's entries with them, so System takes them over."""
    entries = LogEntry.objects.filter(user=instance)
    if entries.exists():
        system, note = ensure_bot("system"), f" (By {instance}, since deleted.)"
        # Django's own messages are JSON, which must be put into words first.
        coded = entries.filter(change_message__startswith="[").order_by()
        for message in list(coded.values_list("change_message", flat=True).distinct()):
            in_words = LogEntry(change_message=message).get_change_message()
            entries.filter(change_message=message).update(change_message=in_words)
        noted = Concat("change_message", Value(note), output_field=TextField())
        entries.update(user=system, change_message=noted)
