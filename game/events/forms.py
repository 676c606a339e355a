from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from game.events.models import Event
from game.players import names

_FURTHEST = timedelta(days=366)


class EventForm(forms.ModelForm[Event]):
    """What staff, or a league's owner, choose."""

    class Meta:
        model = Event
        fields = ["title", "starts_at", "repeats", "deals", "round_seconds", "level", "rules"]
        labels = {
            "title": pgettext_lazy("of an event", "Title"),
            "starts_at": pgettext_lazy("when an event starts", "Start"),
            "repeats": pgettext_lazy("how often an event is held", "Repeats"),
            "deals": pgettext_lazy("how many deals", "Deals"),
            "round_seconds": gettext_lazy("Seconds a round"),
            "level": gettext_lazy("Level"),
            "rules": gettext_lazy("Rules"),
        }

    def clean_title(self) -> str:
        if not (title := names.tidy(self.cleaned_data["title"])):
            raise forms.ValidationError(_("Give it a title that can be seen."))
        return title

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        start, now = chosen.get("starts_at"), timezone.now()
        if start is None or not (chosen.get("is_on", True) or "starts_at" in self.changed_data):
            return chosen
        others = Event.objects.current().exclude(pk=self.instance.pk)
        if start <= now:
            self.add_error(
                "starts_at", _("That time has passed. Choose one that is still to come.")
            )
        elif start > now + _FURTHEST:
            self.add_error("starts_at", _("An event can be scheduled up to a year ahead."))
        elif other := others.filter(league=self.instance.league_id, starts_at=start).first():
            clash = _("“%(title)s” is already scheduled for that time.")
            self.add_error("starts_at", clash % {"title": other.title_shown})
        return chosen
