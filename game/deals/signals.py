from django.db.models.signals import pre_delete, pre_save
from django.dispatch import Signal, receiver

from game.deals.models import Day, DayStartedError

#: Sent with ``day`` when the deal of today or a past day is replaced or deleted, in the same
#: transaction.
deal_withdrawn = Signal()
#: Sent with ``day`` once its best score and level are stored.
deal_graded = Signal()


@receiver([pre_save, pre_delete], sender=Day)
def keep_begun_deal(instance: Day, **details: object) -> None:
    """Refuse any save or deletion, from whatever code, that would change a begun deal."""
    begun = Day.objects.filter(pk=instance.pk, started=True)
    if "origin" not in details:  # so this is a save: only deletions have an origin
        same = {name: getattr(instance, name) for name in ("date", "deck", "rules", "salt")}
        begun = begun.exclude(**same, started=instance.started)
    if stored := begun.first():
        raise DayStartedError(stored.date)
