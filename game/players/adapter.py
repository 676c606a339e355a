"""Fitting django-allauth to guests, and to names that are also what people sign in with."""

import logging
from email.utils import formataddr, parseaddr
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game.common.links import absolute_url, site_name
from game.players import names
from game.players.guests import guest_of, note_guest
from game.players.models import Player

_logger = logging.getLogger(__name__)


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _("That name and password don’t match."),
        "enter_current_password": _("Please type your current password."),
        "too_many_login_attempts": _("Too many failed attempts. Try again in five minutes."),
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
            raise ValidationError(account.ban_notice)
        return None if found and found.owner_id else found  # a named bot has only its token

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:
            return False

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # allauth's key includes the Host header, so changing that header would reset the count.
        # Ours includes the stored password, so a new one starts afresh in every server process.
        username = credentials.get("username", "")
        stored = Player.objects.filter(username=username).values_list("password", flat=True)
        return f"{stored.first()} {username}"

    def get_reset_password_from_key_url(self, key: str) -> str:
        parts = key.split("-", 1)
        return absolute_url(self.request, reverse("account_reset_password_from_key", args=parts))

    def get_from_email(self) -> str:
        """A sender that is only an address takes the site's name."""
        name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
        if name or not address.isascii():  # which formataddr refuses
            return settings.DEFAULT_FROM_EMAIL
        return formataddr((site_name(self.request), address))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(
                template_prefix, email, {**context, "site_name": site_name(self.request)}
            )
        except OSError as error:  # telling the visitor would show which addresses have accounts
            _logger.error("Couldn't send mail through ACESUP_EMAIL_URL: %s", error)


def _account_called(text: str) -> Player | None:
    """The account whose sign-up name or current name is ``text``, ignoring case."""
    accounts = Player.objects.filter(is_guest=False, owner=None)
    return (
        accounts.filter(username=text).first()
        or accounts.filter(name_folded=names.keys(names.tidy(text)).folded).first()
        or accounts.filter(username__iexact=names.tidy(text)).first()
    )
