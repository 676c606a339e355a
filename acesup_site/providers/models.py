from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db import models
from django.urls import reverse

_GOOGLE = "https://accounts.google.com"


class Kind(models.TextChoices):
    """The values are allauth's."""

    OPENID = "openid_connect", "OpenID Connect"
    DISCORD = "discord", "Discord"


class Provider(models.Model):
    """A service that people sign in through. Its links are allauth's ``SocialAccount`` rows."""

    kind = models.CharField(max_length=20, choices=Kind, default=Kind.OPENID)
    label = models.CharField(
        "button label", max_length=40, help_text="Like Acme, for “Continue with Acme”."
    )
    slug = models.SlugField(
        "ID", max_length=30, unique=True, help_text="Part of the redirect address."
    )
    issuer = models.CharField(
        "issuer address",
        max_length=300,
        blank=True,
        help_text="For OpenID Connect. Like https://login.example.org/realms/staff.",
    )
    client_id = models.CharField("client ID", max_length=191)
    secret = models.CharField(max_length=500, editable=False)
    domains = models.CharField(
        "email domains",
        max_length=500,
        blank=True,
        help_text="For OpenID Connect. Like example.org, example.de. Only people with a verified "
        "email there can join. If it is empty, everyone whom the provider signs in can.",
    )
    server_id = models.CharField(
        "Discord server ID",
        max_length=20,
        blank=True,
        help_text="For Discord. Only that server's members can join. If it is empty, a "
        "members-only site admits only the invited.",
    )
    last_error = models.CharField(
        max_length=600, blank=True, editable=False, help_text="The next good sign-in clears it."
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.label

    @property
    def login_path(self) -> str:
        return self.path_of("login")

    def path_of(self, step: str) -> str:
        """``step`` is "login", "callback" or "finish"."""
        return reverse(f"{self.kind}_{step}", args=[self.slug] if self.kind == Kind.OPENID else [])

    @property
    def is_limited(self) -> bool:
        return bool(self.domains or self.server_id)

    @property
    def takes_uninvited(self) -> bool:
        """Anybody can get a Discord or Google account, so one alone makes nobody a member."""
        is_public = self.kind == Kind.DISCORD or self.issuer == _GOOGLE
        return self.is_limited or not (is_public and settings.MEMBERS_ONLY)

    @property
    def unlinked_slug(self) -> str:
        """What a link is filed under once it is unlinked, on a members-only site."""
        return f"{self.slug} (unlinked)"

    def links(self) -> models.QuerySet[Any]:
        links: models.QuerySet[Any] = SocialAccount.objects.filter(provider=self.slug)
        return links

    def former_links(self) -> models.QuerySet[Any]:
        links: models.QuerySet[Any] = SocialAccount.objects.filter(provider=self.unlinked_slug)
        return links

    def links_ever(self) -> models.QuerySet[Any]:
        return self.links() | self.former_links()
