"""These refuse a row as it is saved, in the transaction that holds its room's or event's lock."""

from typing import Any

from django.conf import settings
from django.db.models.signals import pre_save
from django.dispatch import receiver

from game.players.models import Player
from game.tokens import scouting


@receiver(pre_save, sender="play.Game")
def refuse_daily_before_owner(instance: Any, **_: object) -> None:
    if settings.MEMBERS_ONLY and instance.pk is None and instance.day_id:
        scouting.check_may_start_daily(instance.player, instance.day_id)


@receiver(pre_save, sender="races.Member")
def refuse_second_seat(instance: Any, **_: object) -> None:
    if settings.MEMBERS_ONLY and instance.pk is None and instance.player_id:
        seated = Player.objects.filter(pk__in=instance.room.members.values("player"))
        scouting.check_may_sit_with(instance.player, seated)


@receiver(pre_save, sender="events.Entrant")
def refuse_second_place(instance: Any, **_: object) -> None:
    if settings.MEMBERS_ONLY and instance.pk is None:
        entered = Player.objects.filter(pk__in=instance.event.entrants.values("player"))
        scouting.check_may_sit_with(instance.player, entered)
