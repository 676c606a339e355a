from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone

from game.events.models import Event
from game.players import names

_FURTHEST = timedelta(days=366)


class EventForm(forms.ModelForm[Event]):
    """What staff, or a league's owner, choose."""

    class Meta:
        model = Event
        fields = ["title", "starts_at", "repeats", "deals", "round_seconds", "level", "rules"]

    def clean_title(self) -> str:
        if not (title := names.tidy(self.cleaned_data["title"])):
            raise forms.ValidationError("Give it a title that can be seen.")
        return title

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        start, now = chosen.get("starts_at"), timezone.now()
        if start is None or not (chosen.get("is_on", True) or "starts_at" in self.changed_data):
            return chosen
        others = Event.objects.current().exclude(pk=self.instance.pk)
        if start <= now:
            self.add_error("starts_at", "That time has passed. Choose one that is still to come.")
        elif start > now + _FURTHEST:
            self.add_error("starts_at", "An event can be scheduled up to a year ahead.")
        elif other := others.filter(league=self.instance.league_id, starts_at=start).first():
            self.add_error("starts_at", f"“{other}” is already scheduled for that time.")
        return chosen
