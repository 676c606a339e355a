"""Listing days and pinning a seed."""

from datetime import date
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from game.background import enqueue
from game.deals import calendar
from game.deals.choosing import DayStartedError, pin, remove
from game.deals.models import Day
from game.deals.seeds import LONGEST_SEED, validate_seed
from game.deals.tasks import keep_ahead
from game.engine import RULE_SETS


class _PinForm(forms.ModelForm[Day]):
    # Not the model's field, so that a generated seed is never put in the page.
    pinned_seed = forms.CharField(
        label="Seed to pin",
        max_length=LONGEST_SEED,
        validators=[validate_seed],
        widget=forms.TextInput({"class": "vTextField", "autocomplete": "off"}),
        help_text="Any text. Whoever guesses it can work out the deck, so make it hard to guess. "
        "A pinned deal may be unwinnable: the list shows its proven best once the solver is done.",
    )

    class Meta:
        model = Day
        fields = ["date", "rules"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pinned:
            self.initial["pinned_seed"] = self.instance.seed

    def clean_date(self) -> date:
        when: date = self.cleaned_data["date"]
        if when < calendar.today():
            raise forms.ValidationError("That day is over. Choose today or later.")
        if when == date.max:
            raise forms.ValidationError("That day would never end. Choose an earlier one.")
        if day := Day.objects.filter(date=when).first():
            if day.started:
                raise forms.ValidationError(str(DayStartedError(when)))
            if day.pinned:
                raise forms.ValidationError("That day has a pinned seed. Change it from the list.")
        return when

    def validate_unique(self) -> None:
        """A date that has a generated deal is fine: pinning replaces it."""


@admin.register(Day)
class DayAdmin(admin.ModelAdmin[Day]):
    form = _PinForm
    list_display = ["date", "rules", "level", "shown_seed", "proven_best", "pinned", "started"]
    list_filter = ["pinned", "started", "rules", "level"]
    date_hierarchy = "date"

    @admin.display(description="Seed")
    def shown_seed(self, day: Day) -> str:
        return day.seed if day.pinned or calendar.has_closed(day.date) else "Secret until it closes"

    @admin.display(description="Proven best")
    def proven_best(self, day: Day) -> str:
        if day.best is None:
            return "Not proved" if day.graded else "Solving…"
        return "Winnable" if day.best == 4 else f"Unwinnable: {day.best} cards left"

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django lets the URL filter on any field, and ?deck__startswith= would read a deck out.
        return lookup.split("__")[0] in ("date", *self.list_filter)

    def get_fields(self, request: HttpRequest, obj: Day | None = None) -> list[Any]:
        if obj is None:
            return ["date", "pinned_seed", "rules"]
        if self.has_change_permission(request, obj):
            return ["date", "level", "proven_best", "pinned_seed", "rules"]
        return ["date", "shown_seed", "rules", "level", "proven_best", "pinned", "started"]

    def get_readonly_fields(self, request: HttpRequest, obj: Day | None = None) -> list[str]:
        return ["date", "shown_seed", "level", "proven_best", "pinned", "started"] if obj else []

    def has_change_permission(self, request: HttpRequest, obj: Day | None = None) -> bool:
        return super().has_change_permission(request, obj) and _can_change(obj)

    def has_delete_permission(self, request: HttpRequest, obj: Day | None = None) -> bool:
        return super().has_delete_permission(request, obj) and _can_change(obj)

    def save_model(self, request: HttpRequest, obj: Day, form: Any, change: bool) -> None:
        obj.pk = pin(obj.date, form.cleaned_data["pinned_seed"], RULE_SETS[obj.rules]).pk
        transaction.on_commit(lambda: enqueue(keep_ahead))

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """A day that nobody has begun holds at most the expert's game, which goes with it."""
        kept = [f"{day}, which has begun or is over" for day in objs if not _can_change(day)]
        return [str(day) for day in objs], {"days": len(objs)}, set(), kept

    def delete_model(self, request: HttpRequest, obj: Day) -> None:
        try:
            remove(obj)
        except DayStartedError as error:
            self.message_user(request, str(error), messages.ERROR)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Day]) -> None:
        for day in queryset:
            self.delete_model(request, day)

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """Explain, rather than forbid, when a player began the day while the form was open."""
        try:
            day = self.get_object(request, object_id) if object_id else None
            if request.method == "POST" and day and day.started:
                raise DayStartedError(day.date)
            return super().changeform_view(request, object_id, *args, **kwargs)
        except DayStartedError as error:
            self.message_user(request, str(error), messages.ERROR)
            return HttpResponseRedirect(request.path)


def _can_change(day: Day | None) -> bool:
    return day is None or not (day.started or day.date < calendar.today())
