from django import forms
from django.utils.translation import gettext_lazy


class BotForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Name of a new bot"),
        help_text=gettext_lazy("Shown on the boards, with you as its owner."),
        max_length=200,
        widget=forms.TextInput({"autocomplete": "off"}),
    )


class ReadOnlyForm(forms.Form):
    label = forms.CharField(
        label=gettext_lazy("Name of a new token"),
        help_text=gettext_lazy("To remind you what uses it."),
        max_length=200,
    )
