"""Which day it is, and when a day ends, in the site's time zone."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

#: How long after its day a game may go on.
GRACE = timedelta(minutes=15)


def today() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone())


def ends_at(day: date) -> datetime:
    """The next day's first instant. A day with a clock change isn't 24 hours long.

    Where clocks skip midnight, Python reads it as the instant of the skip. Where
    midnight comes twice, it takes the first.
    """
    midnight = datetime.combine(day + timedelta(days=1), time(), timezone.get_default_timezone())
    return midnight.astimezone(UTC)


def closes_at(day: date) -> datetime:
    """When the day's last games close, and its deck stops being a secret."""
    return ends_at(day) + GRACE


def has_closed(day: date) -> bool:
    return timezone.now() >= closes_at(day)
