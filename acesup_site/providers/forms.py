from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from game.players.models import Player


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200, help_text=_("Shown on the boards."))

    def __init__(self, guest: Player | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._player = guest or Player()

    def clean_name(self) -> str:
        return self._player.check_name(self.cleaned_data["name"])
