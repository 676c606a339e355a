from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils import timezone

from game.events.models import Event
from game.races.models import Race


@receiver(pre_delete, sender=Event)
def stop_deal(instance: Event, **_: object) -> None:
    """A deal under way ends as it stands. It wasn't played out, so it isn't rated."""
    now = timezone.now()
    under_way = Race.objects.filter(event_deal__event=instance, settled=False, ends_at__gt=now)
    under_way.update(ends_at=now, is_rated=False)
