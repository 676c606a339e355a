"""Reading an OpenID provider's discovery document."""

import ipaddress
from typing import Any
from urllib.parse import urlsplit

from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.providers.base import ProviderException
from requests import RequestException, Timeout
from requests.exceptions import SSLError

WELL_KNOWN = "/.well-known/openid-configuration"
_ENDPOINTS = ["authorization_endpoint", "token_endpoint", "userinfo_endpoint", "jwks_uri"]


class ProviderError(ProviderException):
    """Its text is for staff, and holds no secret."""


def is_secure(address: object) -> bool:
    """allauth trusts an ID token for having come over TLS, so only loopback may do without."""
    try:
        parts = urlsplit(str(address))
        if not parts.hostname or parts.username or parts.port == 0:
            return False
        return parts.scheme == "https" or (
            parts.scheme == "http"
            and (parts.hostname == "localhost" or ipaddress.ip_address(parts.hostname).is_loopback)
        )
    except ValueError:
        return False


def read_document(issuer: str) -> dict[str, Any]:
    address = issuer + WELL_KNOWN
    try:
        with get_adapter().get_requests_session() as session:
            reply = session.get(address)
    except (RequestException, ValueError) as error:
        raise ProviderError(f"{address} {outage_in_words(error)}.") from None
    if reply.status_code != 200:
        raise ProviderError(f"{address} answered with status {reply.status_code}.")
    try:
        document = dict(reply.json())
        named = str(document["issuer"])
    except (ValueError, TypeError, KeyError):
        raise ProviderError(f"{address} is not an OpenID discovery document.") from None
    if named.rstrip("/") != issuer:
        raise ProviderError(f"The provider says that its issuer address is {named[:200]}.")
    for name in _ENDPOINTS:
        if not is_secure(document.get(name)):
            raise ProviderError(f"{address} gives no https:// address for {name}.")
    return document


def outage_in_words(error: Exception) -> str:
    if isinstance(error, Timeout):
        return "didn’t answer in time"
    if isinstance(error, SSLError):
        return "has no TLS certificate that this server trusts"
    if isinstance(error, RequestException) and error.response is not None:
        return f"answered with status {error.response.status_code}"
    return "can’t be reached"
