from typing import Any

from django import forms
from django.utils.translation import gettext as _

from game.bot import Level
from game.common.phrases import worded
from game.deals.models import LEVEL_CHOICES, RULES_CHOICES
from game.deals.seeds import validate_seed
from game.engine import ALL_CARDS, STANDARD, WIN, Deck, NotationError, parse_deck


class PracticeForm(forms.Form):
    rules = forms.ChoiceField(choices=RULES_CHOICES, initial=STANDARD.name)
    level = forms.ChoiceField(choices=LEVEL_CHOICES, initial=Level.EASY.value, required=False)
    seed = forms.CharField(required=False, validators=[validate_seed])
    # Not stripped, or an error would name the wrong line.
    deck = forms.CharField(required=False, strip=False)

    def clean_deck(self) -> Deck | None:
        text = self.cleaned_data["deck"]
        try:
            return parse_deck(text) if text.strip() else None
        except NotationError as error:
            raise forms.ValidationError(worded(error)) from None

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("seed") and self.cleaned_data.get("deck"):
            self.add_error("seed", _("Give a seed or a deck, not both."))
        return self.cleaned_data


class ChallengeForm(forms.Form):
    """What a link says beside its deal. The sender could write anything, so it ranks nobody."""

    level = forms.ChoiceField(choices=LEVEL_CHOICES, required=False)
    beat = forms.IntegerField(min_value=WIN, max_value=len(ALL_CARDS), required=False)
    time = forms.IntegerField(min_value=0, max_value=10**10, required=False)

    def game_fields(self) -> dict[str, Any]:
        """A damaged part is left out, since the deal can be played without it."""
        self.is_valid()
        given = self.cleaned_data
        cards = given.get("beat")
        time = given.get("time") if cards else None
        return {"level": given.get("level", ""), "cards_to_beat": cards, "ms_to_beat": time}
