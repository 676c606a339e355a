from django.db.models.signals import post_delete, post_save, pre_delete
from django.dispatch import receiver

from acesup_site.providers import leavers
from acesup_site.providers.models import Provider
from game.players.models import Player


@receiver(post_delete, sender=Provider)
def delete_links(instance: Provider, **_: object) -> None:
    instance.links_ever().delete()


@receiver(post_save, sender=Provider)
def start_without_links(instance: Provider, created: bool, **_: object) -> None:
    """Someone may have joined just as an earlier provider with this ID was deleted."""
    if created:
        instance.links_ever().delete()


@receiver(pre_delete, sender=Player)
def note_leaving(instance: Player, **_: object) -> None:
    leavers.note_leaving(instance)
