"""Fitting django-allauth to guests, and to names that are also what people sign in with."""

import logging
from typing import Any

from allauth.account import forms, views
from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse

from game.addresses import absolute_url
from game.players import names
from game.players.merging import guest_of, note_guest
from game.players.models import Player

_logger = logging.getLogger(__name__)
_PASSWORD_RULES = "At least 8 characters, and not a common one."
_NEW_PASSWORD = {
    "password1": ("New password", _PASSWORD_RULES),
    "password2": ("New password again", ""),
}


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": "That name and password don’t match.",
        "too_many_login_attempts": "Too many failed attempts. Try again in five minutes.",
    }

    def new_user(self, request: HttpRequest) -> Player:
        """A guest becomes the account, and so keeps everything."""
        return guest_of(request) or Player()

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return self.new_user(self.request).check_name(username)

    def save_user(self, request: HttpRequest, user: Player, form: Any, commit: bool = True) -> Any:
        user.name, user.is_guest = form.cleaned_data["username"], False
        return super().save_user(request, user, form, commit)

    def authenticate(self, request: HttpRequest, **credentials: str) -> Any:
        note_guest(request)
        account = _account_called(credentials["username"])
        username, password = credentials["username"], credentials["password"]
        found = super().authenticate(
            request, username=account.username if account else username, password=password
        )
        if account and not account.is_active and account.check_password(password):
            raise ValidationError(f"A moderator has banned this account. {account.ban_reason}")
        return found

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:
            return False

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # allauth's own holds the Host header, so that varying it would start a new count.
        return credentials.get("username", "")

    def get_reset_password_from_key_url(self, key: str) -> str:
        parts = key.split("-", 1)
        return absolute_url(self.request, reverse("account_reset_password_from_key", args=parts))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:  # telling the visitor would show which addresses have accounts
            _logger.error("Couldn't send mail through ACESUP_EMAIL_URL: %s", error)


def _account_called(text: str) -> Player | None:
    """By the name that it signed up with, or the one that it has now, in any case."""
    accounts = Player.objects.filter(is_guest=False)
    return (
        accounts.filter(username=text).first()
        or accounts.filter(name_folded=names.keys(names.tidy(text)).folded).first()
        or accounts.filter(username__iexact=names.tidy(text)).first()
    )


def _word(form: Any, **wording: tuple[str, str]) -> None:
    """Give each field a label and a help text, in place of allauth's and its placeholder."""
    for name, (label, help_text) in wording.items():
        field = form.fields[name]
        field.label, field.help_text = label, help_text
        field.widget.attrs.pop("placeholder", None)


class _SignupForm(forms.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word(
            self,
            username=("Name", "Shown on the boards. You sign in with it too."),
            email=("Email (optional)", "Only for resetting your password."),
            password1=("Password", _PASSWORD_RULES),
        )


class _LoginForm(forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word(self, login=("Name", "Not your email."), password=("Password", ""))


class _ChangeForm(forms.ChangePasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word(self, oldpassword=("Current password", ""), **_NEW_PASSWORD)


class _ResetForm(forms.ResetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word(self, email=("Email", ""))


class _ResetKeyForm(forms.ResetPasswordKeyForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word(self, **_NEW_PASSWORD)


class SignUp(views.SignupView):
    form_class = _SignupForm

    def get_initial(self) -> dict[str, str]:
        guest = guest_of(self.request)
        return {"username": guest.name} if guest else {}

    def form_valid(self, form: Any) -> Any:
        try:
            with transaction.atomic():
                response = super().form_valid(form)
                # allauth's copy would go on working for resets after the player's had changed.
                EmailAddress.objects.filter(user=self.user).delete()
                return response
        except IntegrityError:
            if guest := Player.objects.filter(pk=self.request.user.pk).first():
                self.request.user = guest
            form.add_error("username", "Someone has just taken that name.")
            return self.form_invalid(form)


class SignIn(views.LoginView):
    form_class = _LoginForm


class ChangePassword(views.PasswordChangeView):
    form_class = _ChangeForm


class Reset(views.PasswordResetView):
    form_class = _ResetForm


class ResetSent(views.PasswordResetDoneView):
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "sends_mail": settings.SENDS_MAIL}


class ResetFromLink(views.PasswordResetFromKeyView):
    form_class = _ResetKeyForm

    def logout(self) -> None:
        """A guest stays, so that their games join the account when they sign in to it."""
        if not guest_of(self.request):
            super().logout()
