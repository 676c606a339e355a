from typing import Any

from django import forms

from game.bot import Level
from game.deals.models import LEVEL_CHOICES, RULES_CHOICES
from game.deals.seeds import validate_seed
from game.engine import STANDARD, Deck, NotationError, parse_deck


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
            raise forms.ValidationError(str(error)) from None

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("seed") and self.cleaned_data.get("deck"):
            self.add_error("seed", "Give a seed or a deck, not both.")
        return self.cleaned_data
