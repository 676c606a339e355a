from allauth.account.authentication import AUTHENTICATION_METHODS_SESSION_KEY
from django.contrib.admin.models import LogEntry
from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.db.models import Q, TextField, Value
from django.db.models.functions import Concat
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.http import HttpRequest

from game.players.bots import ensure_bot
from game.players.deletion import delete_player
from game.players.models import Player


@receiver(post_save, sender=Player)
def ban_bots_with_owner(
    instance: Player, created: bool, update_fields: frozenset[str] | None, **_: object
) -> None:
    """Lifting the owner's ban brings back all but the bots that were banned for themselves."""
    if created or not (update_fields is None or "is_active" in update_fields):
        return
    is_banned = not instance.is_active
    due = Q(is_active=True) if is_banned else Q(banned_with_owner=True)
    with transaction.atomic():
        for bot in instance.bots.filter(due).order_by("pk").select_for_update(no_key=True):
            bot.is_active, bot.banned_with_owner = not is_banned, is_banned
            bot.save(update_fields=["is_active", "banned_with_owner"])


@receiver(pre_delete, sender=Player)
def delete_bots_with_owner(instance: Player, **_: object) -> None:
    for bot in instance.bots.order_by("pk"):
        delete_player(bot)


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


@receiver(user_logged_in)
def keep_name_out_of_session(request: HttpRequest, **_: object) -> None:
    """allauth notes it there, and another device's session outlasts the account's deletion."""
    request.session.pop(AUTHENTICATION_METHODS_SESSION_KEY, None)
