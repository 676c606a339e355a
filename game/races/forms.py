from django import forms

from game.deals.models import RULES_CHOICES
from game.races.models import BOTS, LEVELS


class RoomForm(forms.Form):
    do = forms.ChoiceField(
        choices=[(name, name) for name in ("join", "leave", "start", "rematch")], required=False
    )
    add = forms.ChoiceField(choices=BOTS, required=False)
    remove = forms.IntegerField(required=False)
    level = forms.ChoiceField(choices=LEVELS, required=False)
    rules = forms.ChoiceField(choices=RULES_CHOICES, required=False)
