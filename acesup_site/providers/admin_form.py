"""The form with which staff set up a provider."""

import re
from itertools import count
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import DomainNameValidator
from django.http import HttpRequest

from acesup_site.providers.discovery import WELL_KNOWN, ProviderError, is_secure
from acesup_site.providers.handshakes import WRONG_CLIENT, check_client
from acesup_site.providers.models import Kind, Provider

_SNOWFLAKE = re.compile(r"[0-9]{15,20}")


def free_slug() -> str:
    taken = set(Provider.objects.values_list("slug", flat=True))
    slugs = ("sso" if number == 1 else f"sso-{number}" for number in count(1))
    return next(slug for slug in slugs if slug not in taken)


class ProviderForm(forms.ModelForm[Provider]):
    new_secret = forms.CharField(
        label="Secret",
        max_length=500,
        widget=forms.PasswordInput({"autocomplete": "new-password", "class": "vTextField"}),
        help_text="It is never shown again.",
    )
    #: What ``ask_provider`` found, before the transaction began.
    fault = ""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.fields["new_secret"].required = False
            self.fields["new_secret"].help_text = "One is saved. Leave this empty to keep it."
        else:
            self.fields["slug"].required = False
            self.initial.setdefault("slug", free_slug())

    def clean_issuer(self) -> str:
        issuer: str = self.cleaned_data["issuer"].rstrip("/").removesuffix(WELL_KNOWN)
        if issuer and (not is_secure(issuer) or re.search(r"[?#\s]", issuer)):
            raise ValidationError("Write an https:// address, like https://login.example.org.")
        return issuer

    def clean_domains(self) -> str:
        words = self.cleaned_data["domains"].lower().replace(",", " ").split()
        domains = [word.removeprefix("@") for word in words]
        for domain in domains:
            DomainNameValidator(message="%(value)s is not a domain, like example.org.")(domain)
        return ", ".join(dict.fromkeys(domains))

    def clean_server_id(self) -> str:
        server_id: str = self.cleaned_data["server_id"]
        if server_id and not _SNOWFLAKE.fullmatch(server_id):
            raise ValidationError("This is a long number, from Discord’s “Copy Server ID”.")
        return server_id

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        self.instance.secret = data.get("new_secret") or self.instance.secret
        if data.get("kind", self.instance.kind) == Kind.DISCORD:
            self._clean_discord(data)
        else:
            self._clean_openid(data)
        if self.fault:
            is_about_issuer = self.fault != WRONG_CLIENT and "issuer" in self.fields
            self.add_error("issuer" if is_about_issuer else None, self.fault)
        return data

    def ask_provider(self, request: HttpRequest) -> str:
        """What is wrong with an OpenID provider's new settings, if anything. It can be slow."""
        is_changed = not self.instance.pk or {"client_id", "new_secret"} & set(self.changed_data)
        if is_changed and self.is_valid() and self.instance.kind == Kind.OPENID:
            try:
                check_client(request, self.instance)
            except ProviderError as error:
                return str(error)
        return ""

    def _clean_discord(self, data: dict[str, Any]) -> None:
        for name in ("issuer", "domains"):
            if data.get(name):
                self.add_error(name, "This is only for OpenID Connect. Leave it empty.")
        if "client_id" in data and not _SNOWFLAKE.fullmatch(data["client_id"]):
            self.add_error("client_id", "Discord’s client ID is a long number.")
        if not self.instance.pk:
            data["slug"] = "discord"
            if Provider.objects.filter(kind=Kind.DISCORD).exists():
                del data["slug"]
                self.add_error("kind", "Discord is set up already. Change that provider instead.")

    def _clean_openid(self, data: dict[str, Any]) -> None:
        if data.get("server_id"):
            self.add_error("server_id", "This is only for Discord. Leave it empty.")
        if data.get("issuer") == "":
            self.add_error("issuer", "OpenID Connect needs the issuer address.")
        if data.get("slug") in ("", "discord"):
            self.add_error("slug", f"Choose an ID like {free_slug()}.")
