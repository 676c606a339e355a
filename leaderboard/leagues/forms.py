from django import forms
from django.utils.translation import gettext_lazy

from leaderboard.leagues import membership


class LeagueForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("League name"), max_length=200)

    def clean_name(self) -> str:
        return membership.checked_name(self.cleaned_data["name"])
