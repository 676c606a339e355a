"""An event as an iCalendar file."""

from datetime import timedelta

import icalendar
from django.utils import timezone
from django.utils.translation import gettext as _

from game.events.models import Event

#: About how long a deal takes, with its break.
_A_DEAL = timedelta(minutes=4)
_REMINDER = timedelta(minutes=5)


def calendar_file(event: Event, url: str, site: str) -> bytes:
    """An event that repeats does so in the calendar too."""
    alarm = icalendar.Alarm()
    for name, value in {
        "action": "DISPLAY",
        "description": event.title_shown,
        "trigger": -_REMINDER,
    }.items():
        alarm.add(name, value)
    entry = icalendar.Event()
    entry.add_component(alarm)
    fields = {
        "uid": str(event.series if event.repeats else event.public_id),
        "dtstamp": timezone.now(),
        "dtstart": event.starts_at.astimezone(event.zone) if event.repeats else event.starts_at,
        "duration": _A_DEAL * event.deals,
        "summary": _("%(site)s: %(title)s") % {"site": site, "title": event.title_shown},
        "description": _("Join at %(url)s") % {"url": url},
        "url": url,
    }
    if event.repeats:
        fields["rrule"] = {"freq": Event.Repeats(event.repeats).name}
    for name, value in fields.items():
        entry.add(name, value)
    calendar = icalendar.Calendar(prodid="-//Aces Up//Events//EN", version="2.0")
    calendar.add_component(entry)
    calendar.add_missing_timezones(first_date=event.starts_at.date() - timedelta(days=1))
    return bytes(calendar.to_ical())
