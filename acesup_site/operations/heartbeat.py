"""Whether beat, the broker and a worker are all doing their part."""

from datetime import datetime, timedelta

from django.utils import timezone

from acesup_site.operations.models import Heartbeat

#: Four missed beats.
LATE = timedelta(minutes=1)


def beat() -> None:
    Heartbeat.objects.bulk_create(
        [Heartbeat(pk=1, at=timezone.now())],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["at"],
    )


def last() -> datetime | None:
    return Heartbeat.objects.values_list("at", flat=True).first()


def since(moment: datetime) -> timedelta:
    return max(timezone.now() - moment, timedelta())
