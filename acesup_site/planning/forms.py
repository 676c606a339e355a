"""The forms of the calendar."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from acesup_site.planning.deal_warnings import quick_best
from acesup_site.planning.jobs import MOST_DAYS
from acesup_site.planning.validators import check_year, one_line
from game.deals import calendar
from game.deals.changes import pinned_day
from game.deals.models import MEASURED_CHOICES, RULES_CHOICES, Day, DayStartedError
from game.deals.seeds import LONGEST_SEED, validate_seed
from game.engine import RULE_SETS, WIN, Deck, NotationError, parse_deck

SOURCES = ["pinned_seed", "pasted_deck", "find_level"]


def _date_field(label: str) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, validators=[_check_to_come])


def _check_to_come(when: date) -> None:
    if when < calendar.today():
        raise ValidationError("That day is over. Choose today or later.")
    check_year(when)


class DayForm(forms.ModelForm[Day]):
    """The seed and the deck are not the model's fields, so the stored ones never reach the page."""

    pinned_seed = forms.CharField(
        label="A seed",
        required=False,
        max_length=LONGEST_SEED,
        validators=[validate_seed],
        widget=forms.TextInput({"class": "vTextField", "autocomplete": "off"}),
        help_text="Any text. Five unrelated words are hard to guess.",
    )
    pasted_deck = forms.CharField(
        label="Or a deck",
        required=False,
        widget=forms.Textarea({"class": "vLargeTextField", "rows": 3, "autocomplete": "off"}),
        help_text="All 52 cards in dealing order, like 4D AS TC.",
    )
    find_level = forms.ChoiceField(
        label="Or find me a deal",
        required=False,
        choices={"": "No", **MEASURED_CHOICES},
        help_text="It will be winnable, and you won't see it, so you can still play it ranked.",
    )
    accept_unwinnable = forms.BooleanField(label="Play it even if it can't be won", required=False)

    #: The unsaved day to pin, if the deal or its rules are to change.
    pinned: Day | None = None
    #: The title of the generated day that this form's day replaces.
    _standing_title = ""

    class Meta:
        model = Day
        fields = ["date", "title", "rules"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "date" in self.fields:
            self.fields["date"] = _date_field("Date")
        # Detect real edits, so that a form opened before a re-roll or swap undoes neither.
        for name in {"title", "rules"} & set(self.fields):
            self.fields[name].show_hidden_initial = True

    def clean_date(self) -> date:
        when: date = self.cleaned_data["date"]
        if day := Day.objects.filter(date=when).first():
            if day.started:
                raise ValidationError(str(DayStartedError(when)))
            if day.pinned:
                raise ValidationError("That day has a pinned deal. Change it on its own page.")
            self._standing_title = day.title
        return when

    def clean_title(self) -> str:
        return one_line(self.cleaned_data["title"]) or self._standing_title

    def clean_pasted_deck(self) -> Deck | None:
        try:
            return parse_deck(text) if (text := self.cleaned_data["pasted_deck"]) else None
        except NotationError as error:
            raise ValidationError(str(error)) from None

    def clean(self) -> dict[str, Any]:
        chosen, old = self.cleaned_data, self.instance
        given = [name for name in SOURCES if chosen.get(name)]
        if self.errors:
            return chosen
        if "rules" not in self.fields:
            # The deal is fixed now, but the form may have been opened while it could change.
            if given or self.data.get("rules", old.rules) != old.rules:
                raise ValidationError(
                    str(DayStartedError(old.date)) if old.started else "It is over."
                )
            return chosen
        new_rules = "rules" in self.changed_data and chosen["rules"] != old.rules
        if len(given) > 1 or not (given or old.pk):
            raise ValidationError("Give exactly one of a seed, a deck and a level to find.")
        if given == ["find_level"] or not (given or new_rules):
            return chosen

        deal = chosen[given[0]] if given else parse_deck(old.deck)
        day = pinned_day(chosen.get("date", old.date), deal, RULE_SETS[chosen["rules"]])
        if not given:
            day.seed, day.shuffle_version = old.seed, old.shuffle_version
        day.title, day.may_be_unwinnable = chosen["title"], chosen["accept_unwinnable"]
        if not day.may_be_unwinnable and (best := quick_best(day) or WIN) > WIN:
            self.add_error(
                "accept_unwinnable",
                f"This deal can't be won: the best possible is {best} cards left. "
                "Tick the box to use it anyway, and players will be told that.",
            )
        self.pinned = day
        return chosen

    def validate_unique(self) -> None:
        """A date that has a generated deal is fine: this replaces it."""


class KindForm(forms.Form):
    level = forms.ChoiceField(choices={"": "As in the weekly ramp", **MEASURED_CHOICES})
    rules = forms.ChoiceField(choices={"": "As in the weekly ramp", **RULES_CHOICES})
    level.required = rules.required = False


class FillForm(KindForm):
    first = _date_field("From")
    last = _date_field("To")
    field_order = ["first", "last"]

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if self.errors:
            return chosen
        count = (chosen["last"] - chosen["first"]).days + 1
        if not 1 <= count <= MOST_DAYS:
            raise ValidationError(f"Choose from 1 to {MOST_DAYS} days, with the earlier one first.")
        dates = {chosen["first"] + timedelta(days=ahead) for ahead in range(count)}
        chosen["gaps"] = dates - set(Day.objects.values_list("date", flat=True))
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
