"""The forms of the calendar's actions, and of the weekly ramp."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from acesup_site.planning.jobs import MOST_DAYS
from acesup_site.planning.merging_form import MergingForm
from acesup_site.planning.validators import check_has_come, check_to_come, one_line
from game.deals.models import MEASURED_CHOICES, RULES_CHOICES, Day, Weekday


def date_field(label: str, check: Callable[[date], None]) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, validators=[check])


def _dates_in(chosen: dict[str, Any]) -> list[date]:
    count = (chosen["last"] - chosen["first"]).days + 1
    if not 1 <= count <= MOST_DAYS:
        raise ValidationError(f"Choose from 1 to {MOST_DAYS} days, with the earlier one first.")
    return [chosen["first"] + timedelta(days=ahead) for ahead in range(count)]


class WeekdayForm(MergingForm):
    merged = ("level", "rules")

    def clean(self) -> None:
        if stored := Weekday.objects.filter(pk=self.instance.pk).select_for_update().first():
            self.merge(stored, self.merged)


class KindForm(forms.Form):
    level = forms.ChoiceField(choices={"": "As in the weekly ramp", **MEASURED_CHOICES})
    rules = forms.ChoiceField(choices={"": "As in the weekly ramp", **RULES_CHOICES})
    level.required = rules.required = False


class FillForm(KindForm):
    first = date_field("From", check_to_come)
    last = date_field("To", check_to_come)
    field_order = ["first", "last"]

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if self.errors:
            return chosen
        chosen["gaps"] = set(_dates_in(chosen)) - set(Day.objects.values_list("date", flat=True))
        if not chosen["gaps"]:
            raise ValidationError("Each of those days has a deal. To replace some, re-roll them.")
        return chosen


class VoidForm(forms.Form):
    notice = forms.CharField(
        label="Notice to players",
        max_length=199,
        widget=forms.TextInput({"class": "vLargeTextField"}),
    )

    def clean_notice(self) -> str:
        notice = one_line(self.cleaned_data["notice"], 199)
        return f"{notice}." if notice[-1].isalnum() else notice  # pages add a sentence


class VoidRangeForm(VoidForm):
    first = date_field("From", check_has_come)
    last = date_field("To", check_has_come)
    field_order = ["first", "last"]

    def clean(self) -> None:
        if not self.errors:
            self.cleaned_data["dates"] = _dates_in(self.cleaned_data)
