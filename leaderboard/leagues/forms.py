from django import forms

from leaderboard.leagues import membership


class LeagueForm(forms.Form):
    name = forms.CharField(label="League name", max_length=200)

    def clean_name(self) -> str:
        return membership.checked_name(self.cleaned_data["name"])
