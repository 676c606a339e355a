"""A league's own events, which its owner schedules."""

from typing import Any
from uuid import UUID
from zoneinfo import available_timezones

from django import forms
from django.db import transaction
from django.utils.translation import gettext as _

from game.common.refusals import RefusedError
from game.events import entrants
from game.events.forms import EventForm
from game.events.models import Event
from game.players.models import Player
from leaderboard.leagues import membership
from leaderboard.leagues.models import League

MOST_SCHEDULED = 10
#: Listing them reads every file of the time zone database.
_ZONES = available_timezones()


class LeagueEventForm(EventForm):
    class Meta(EventForm.Meta):
        widgets = {"starts_at": forms.DateTimeInput({"type": "datetime-local"})}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        repeats: Any = self.fields["repeats"]
        repeats.choices = [c for c in Event.Repeats.choices if c[0] != Event.Repeats.DAILY]


def draft(league: League, time_zone: str) -> Event:
    """An unsaved event in the browser's time zone, or in the site's if that isn't known."""
    return Event(league=league, time_zone=time_zone if time_zone in _ZONES else "")


@transaction.atomic
def schedule(league: League, owner: Player, form: EventForm) -> Event | None:
    """None if the form has errors. It is checked under the lock, so a double click adds one."""
    membership.check_owner(league, owner)
    if league.events.current().count() >= MOST_SCHEDULED:
        reason = _("A league may have %(most)s events to come. Cancel one first.")
        form.add_error(None, reason % {"most": MOST_SCHEDULED})
    return form.save() if form.is_valid() else None


@transaction.atomic
def cancel(league: League, owner: Player, event_id: UUID) -> None:
    membership.check_owner(league, owner)
    if found := league.events.filter(public_id=event_id).first():
        if entrants.lock(found.pk).dealt:
            raise RefusedError(_("That event has begun, so it can’t be cancelled."))
        found.delete()
