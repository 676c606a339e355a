from django import forms

from game.deals.models import RULES_CHOICES
from game.races.models import BOTS, LEAST_ROUND_SECONDS, LEVELS, MOST_ROUND_SECONDS, Format


class RoomForm(forms.Form):
    do = forms.ChoiceField(
        choices=[(name, name) for name in ("join", "leave", "start", "rematch")], required=False
    )
    add = forms.ChoiceField(choices=BOTS, required=False)
    remove = forms.IntegerField(required=False)
    level = forms.ChoiceField(choices=LEVELS, required=False)
    rules = forms.ChoiceField(choices=RULES_CHOICES, required=False)
    format = forms.ChoiceField(choices=Format.choices, required=False)
    round_seconds = forms.IntegerField(
        min_value=LEAST_ROUND_SECONDS, max_value=MOST_ROUND_SECONDS, required=False
    )
