"""The account page's forms, and allauth's forms in our words."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from django import forms
from django.http import HttpRequest

from game.common import rate_limits
from game.players.guests import ensure_player
from game.players.models import Player

_PASSWORD_RULES = "At least 8 characters, and not a common one."
_NEW_PASSWORD = {
    "password1": ("New password", _PASSWORD_RULES),
    "password2": ("New password again", ""),
}


class _PlayerForm(forms.Form):
    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request, self.player = request, ensure_player(request)


class NameForm(_PlayerForm):
    name = forms.CharField(max_length=200, help_text="Shown on the boards.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._signs_in = not self.player.is_guest and self.player.username == self.player.name
        if self._signs_in:
            self.fields["name"].help_text = "Shown on the boards. You sign in with it too."

    def clean_name(self) -> str:
        return self.player.check_name(self.cleaned_data["name"])

    def save(self) -> str:
        player = self.player
        rate_limits.count(
            "10/hour", "renames", player.pk, "You may change your name ten times an hour."
        )
        if player.username == player.name:
            player.username = self.cleaned_data["name"]
        player.name = self.cleaned_data["name"]
        player.save(update_fields=["name", "username"])
        return f"You now play{' and sign in' if self._signs_in else ''} as {player.name}."


class PasswordForm(_PlayerForm):
    password = forms.CharField(
        label="Your password, to confirm",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.player.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        credentials = {"username": self.player.username, "password": self.cleaned_data["password"]}
        if get_adapter().authenticate(self.request, **credentials) is None:
            raise forms.ValidationError("That is not your password.")


class EmailForm(PasswordForm):
    email = forms.EmailField(
        required=False, max_length=254, help_text="Only for resetting your password."
    )
    field_order = ["email"]

    def save(self) -> str:
        self.player.email = self.cleaned_data["email"].lower()
        self.player.save(update_fields=["email"])
        return "Your email is saved." if self.player.email else "Your email is removed."


class _Reworded(forms.Form):
    #: Each field's label and help text, in place of allauth's and of its placeholder.
    wording: dict[str, tuple[str, str]]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, (label, help_text) in self.wording.items():
            self.fields[name].label, self.fields[name].help_text = label, help_text
            self.fields[name].widget.attrs.pop("placeholder", None)


class SignupForm(_Reworded, allauth_forms.SignupForm):
    wording = {
        "username": ("Name", "Shown on the boards. You sign in with it too."),
        "email": ("Email (optional)", "Only for resetting your password."),
        "password1": ("Password", _PASSWORD_RULES),
    }


class LoginForm(_Reworded, allauth_forms.LoginForm):
    wording = {"login": ("Name", "Not your email."), "password": ("Password", "")}


class ChangeForm(_Reworded, allauth_forms.ChangePasswordForm):
    wording = {"oldpassword": ("Current password", ""), **_NEW_PASSWORD}


class ResetForm(_Reworded, allauth_forms.ResetPasswordForm):
    wording = {"email": ("Email", "")}

    def clean_email(self) -> str:
        email: str = super().clean_email().lower()
        # allauth also finds a player by its own copy of an email that they have since replaced.
        self.users: list[Player] = [each for each in self.users if each.email.lower() == email]
        return email


class ResetKeyForm(_Reworded, allauth_forms.ResetPasswordKeyForm):
    wording = _NEW_PASSWORD
