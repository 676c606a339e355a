"""Who a provider says the visitor is. No token, and no other claim, is kept."""

from contextlib import suppress
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from acesup_site.providers.discovery import ProviderError
from acesup_site.providers.models import Provider

_LONGEST_UID = 191  # allauth's column
_LONGEST_EMAIL = 254


class Identity(NamedTuple):
    uid: str
    name: str
    #: Empty unless the provider has verified it.
    email: str
    #: Whether they are in the provider's Discord server, or in one of its email domains.
    is_within_limit: bool


def from_openid(provider: Provider, userinfo: dict[str, Any], token: dict[str, Any]) -> Identity:
    if userinfo["sub"] != token["sub"]:
        raise ProviderError("The ID token and the user info name different people.")
    # Each flag vouches only for the address beside it.
    emails = [_email(each.get("email"), each.get("email_verified")) for each in (userinfo, token)]
    email, claims = emails[0] or emails[1], token | userinfo
    name = _name(claims, "name", "nickname", "preferred_username")
    domains = provider.domains.replace(",", " ").split()
    return Identity(_uid(claims["sub"]), name, email, email.rpartition("@")[2] in domains)


def from_discord(user: dict[str, Any], is_in_server: bool) -> Identity:
    email = _email(user.get("email"), user.get("verified"))
    return Identity(_uid(user["id"]), _name(user, "global_name", "username"), email, is_in_server)


def _uid(value: object) -> str:
    if not (isinstance(value, str) and 0 < len(value) <= _LONGEST_UID and value.isprintable()):
        raise ProviderError(f"A person’s ID must be text of 1 to {_LONGEST_UID} characters.")
    return value


def _name(claims: dict[str, Any], *keys: str) -> str:
    """Some providers give an email as the name, and that doesn't belong on a board."""
    given = [claims[key] for key in keys if isinstance(claims.get(key), str)]
    texts = [text.encode(errors="ignore").decode().strip() for text in given]  # half an emoji
    return next((text[:200] for text in texts if text and "@" not in text), "")


def _email(address: object, is_verified: object) -> str:
    if is_verified in (True, "true") and isinstance(address, str):
        with suppress(ValidationError):
            validate_email(address)
            return address.lower() if len(address) <= _LONGEST_EMAIL else ""
    return ""
