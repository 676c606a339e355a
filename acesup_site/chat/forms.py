from typing import Any

from django import forms

from acesup_site.chat.models import Address
from acesup_site.chat.services import service_at
from acesup_site.community.models import language_choices
from leaderboard.leagues.models import League


class _LeagueField(forms.ModelChoiceField[League]):
    def label_from_instance(self, league: League) -> str:
        """Anyone can give a league another's name, so add the start of the id in its link."""
        return f"{league.name} (/leagues/{str(league.public_id)[:8]}…)"


class AddressForm(forms.ModelForm[Address]):
    new_url = forms.CharField(
        label="Apprise URL",
        max_length=2000,
        widget=forms.PasswordInput({"autocomplete": "new-password", "class": "vTextField"}),
        help_text="The webhook address that Slack, Discord or Teams gives you, or a URL like "
        "tgram://TOKEN/CHAT, mmosts://HOST/TOKEN or jsons://HOST/PATH. It is never shown again.",
    )
    league = _LeagueField(
        League.objects.order_by("name", "pk"),
        required=False,
        empty_label="None: the whole site",
        help_text="A league’s posts rank only its members, and announce its own events too.",
    )
    language = forms.ChoiceField(
        choices=lambda: [("", "The site’s default"), *language_choices()], required=False
    )

    class Meta:
        model = Address
        fields = ["name", "league", "language", "gets_deals", "gets_weeks", "gets_events"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.pk:
            self.fields["new_url"].required = False
            self.fields["new_url"].help_text = "Leave it empty to keep the one that is stored."

    def clean_new_url(self) -> str:
        url: str = self.cleaned_data["new_url"]
        if url and url != self.instance.url:
            self.instance.service = str(service_at(url).service_name)[:60]
            self.instance.url = url
            self.instance.succeeded_at = self.instance.failed_at = None
            self.instance.error = ""
        return url

    def clean(self) -> None:
        super().clean()
        same = Address.objects.filter(url=self.instance.url, league=self.cleaned_data.get("league"))
        if not self.errors and (twin := same.exclude(pk=self.instance.pk).first()):
            raise forms.ValidationError(f"“{twin}” already sends these posts to that URL.")
