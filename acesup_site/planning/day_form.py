"""The form that adds or changes a day."""

from contextlib import suppress
from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from acesup_site.planning import snapshots
from acesup_site.planning.deal_warnings import quick_best
from acesup_site.planning.edits import check_changeable
from acesup_site.planning.forms import date_field
from acesup_site.planning.merging_form import MergingForm
from acesup_site.planning.validators import check_to_come, one_line
from game.common.refusals import RefusedError
from game.deals import calendar
from game.deals.changes import pinned_day
from game.deals.models import MEASURED_CHOICES, Day, DayStartedError
from game.deals.seeds import LONGEST_SEED, validate_seed
from game.engine import RULE_SETS, WIN, Deck, NotationError, parse_deck

SOURCES = ["pinned_seed", "pasted_deck", "find_level"]


class DayForm(MergingForm):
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
    #: The day that the date has now, if any.
    stored: Day | None = None
    merged = ("title", "rules")

    class Meta:
        model = Day
        fields = ["date", "title", "rules"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "date" in self.fields:
            self.fields["date"] = date_field("Date", check_to_come)

    def clean_date(self) -> date:
        when: date = self.cleaned_data["date"]
        if day := Day.objects.filter(date=when).first():
            if day.started:
                raise ValidationError(str(DayStartedError(when)))
            if day.pinned:
                raise ValidationError("That day has a pinned deal. Change it on its own page.")
        return when

    def clean_title(self) -> str:
        return one_line(self.cleaned_data["title"])

    def clean_pasted_deck(self) -> Deck | None:
        try:
            return parse_deck(text) if (text := self.cleaned_data["pasted_deck"]) else None
        except NotationError as error:
            raise ValidationError(str(error)) from None

    def clean(self) -> dict[str, Any]:
        chosen, old = self.cleaned_data, self.instance
        given = [name for name in SOURCES if chosen.get(name) or name in self.errors]
        same_date = Day.objects.filter(date=chosen.get("date", old.date))
        if stored := same_date.select_for_update(no_key=True).first():
            # A new day is meant to replace the generated one's rules, but not its title.
            self.merge(stored, self.merged if old.pk else ["title"])
        self.stored = stored
        new_rules = chosen.get("rules", old.rules) != old.rules
        if old.pk and (given or new_rules or chosen.get("accept_unwinnable")):
            try:
                check_changeable(old)
                snapshots.check_unchanged(self.data.get("seen", ""), [old.date], snapshots.DEAL)
            except RefusedError as error:
                advice = " Save again to go ahead." * old.is_changeable
                raise ValidationError(f"{error}{advice}") from None
        if self.errors:
            return chosen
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


def solve_ahead(data: QueryDict, old: Day | None) -> None:
    """Solve the deal that a posted form would pin, so that checking the form needn't."""
    if data.get("accept_unwinnable") or data.get("find_level"):
        return
    rules = data.get("rules", "")
    if old and rules == data.get("initial-rules"):  # untouched, so the stored rules stay
        rules = old.rules
    kept_deck = old.deck if old and rules != old.rules else ""
    with suppress(ValidationError, NotationError):  # the form will say what is wrong
        seed = DayForm.base_fields["pinned_seed"].clean(data.get("pinned_seed"))
        deal = seed or parse_deck(data.get("pasted_deck", "").strip() or kept_deck)
        if rules in RULE_SETS:
            quick_best(pinned_day(calendar.today(), deal, RULE_SETS[rules]))
