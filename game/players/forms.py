"""The account page's forms, and allauth's forms in our words."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from game.common import rate_limits
from game.players.guests import ensure_player
from game.players.models import Player

_PASSWORD_RULES = gettext_lazy("At least 8 characters, and not a common one.")
_NAME_SIGNS_IN = gettext_lazy("Shown on the boards. You sign in with it too.")
_EMAIL_USE = gettext_lazy("Only for resetting your password.")
_Wording = dict[str, tuple[StrOrPromise, StrOrPromise]]
_NEW_PASSWORD: _Wording = {
    "password1": (gettext_lazy("New password"), _PASSWORD_RULES),
    "password2": (gettext_lazy("New password again"), ""),
}


def _has_password(player: Player) -> bool:
    return not player.is_guest and player.has_usable_password()


class _PlayerForm(forms.Form):
    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request, self.player = request, ensure_player(request)


class NameForm(_PlayerForm):
    name = forms.CharField(
        label=gettext_lazy("Name"), max_length=200, help_text=gettext_lazy("Shown on the boards.")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._signs_in = _has_password(self.player) and self.player.username == self.player.name
        if self._signs_in:
            self.fields["name"].help_text = _NAME_SIGNS_IN

    def clean_name(self) -> str:
        return self.player.check_name(self.cleaned_data["name"])

    def save(self) -> str:
        player = self.player
        rate_limits.count(
            "10/hour", "renames", player.pk, _("You may change your name ten times an hour.")
        )
        if player.username == player.name:
            player.username = self.cleaned_data["name"]
        player.name = self.cleaned_data["name"]
        player.save(update_fields=["name", "username"])
        if self._signs_in:
            return _("You now play and sign in as %(name)s.") % {"name": player.name}
        return _("You now play as %(name)s.") % {"name": player.name}


class PasswordForm(_PlayerForm):
    password = forms.CharField(
        label=gettext_lazy("Your password, to confirm"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not _has_password(self.player):
            del self.fields["password"]

    def clean_password(self) -> None:
        credentials = {"username": self.player.username, "password": self.cleaned_data["password"]}
        if get_adapter().authenticate(self.request, **credentials) is None:
            raise forms.ValidationError(_("That is not your password."))


class EmailForm(PasswordForm):
    email = forms.EmailField(
        label=gettext_lazy("Email"), required=False, max_length=254, help_text=_EMAIL_USE
    )
    field_order = ["email"]

    def save(self) -> str:
        self.player.email = self.cleaned_data["email"].lower()
        self.player.save(update_fields=["email"])
        return _("Your email is saved.") if self.player.email else _("Your email is removed.")


class _Reworded(forms.Form):
    #: Each field's label and help text, in place of allauth's and of its placeholder.
    wording: _Wording

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, (label, help_text) in self.wording.items():
            self.fields[name].label, self.fields[name].help_text = label, help_text
            self.fields[name].widget.attrs.pop("placeholder", None)


class SignupForm(_Reworded, allauth_forms.SignupForm):
    wording = {
        "username": (gettext_lazy("Name"), _NAME_SIGNS_IN),
        "email": (gettext_lazy("Email (optional)"), _EMAIL_USE),
        "password1": (gettext_lazy("Password"), _PASSWORD_RULES),
    }


class LoginForm(_Reworded, allauth_forms.LoginForm):
    wording = {
        "login": (gettext_lazy("Name"), gettext_lazy("Not your email.")),
        "password": (gettext_lazy("Password"), ""),
    }


class ChangeForm(_Reworded, allauth_forms.ChangePasswordForm):
    wording = {"oldpassword": (gettext_lazy("Current password"), ""), **_NEW_PASSWORD}


class SetForm(_Reworded, allauth_forms.SetPasswordForm):
    wording = _NEW_PASSWORD


class ResetForm(_Reworded, allauth_forms.ResetPasswordForm):
    wording = {"email": (gettext_lazy("Email"), "")}

    def clean_email(self) -> str:
        email: str = super().clean_email().lower()
        # allauth also finds a player by its own copy of an email that they have since replaced.
        self.users: list[Player] = [
            each for each in self.users if each.email.lower() == email and not each.owner_id
        ]
        return email


class ResetKeyForm(_Reworded, allauth_forms.ResetPasswordKeyForm):
    wording = _NEW_PASSWORD
