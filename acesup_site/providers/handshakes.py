"""allauth's exchange with each kind of provider, which here ends in an ``Identity``."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialLogin
from allauth.socialaccount.providers.discord.provider import DiscordProvider
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.oauth2.provider import OAuth2Provider
from allauth.socialaccount.providers.oauth2.views import OAuth2Adapter
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.http import HttpRequest
from requests import RequestException

from acesup_site.providers import identities
from acesup_site.providers.discovery import ProviderError, outage_in_words, read_document
from acesup_site.providers.identities import Identity
from acesup_site.providers.models import Kind, Provider
from game.common.links import absolute_url

WRONG_CLIENT = "The provider refused the client ID or the secret."
_CODES = ["invalid_grant", "invalid_request", "invalid_scope", "unsupported_grant_type"]


def handshake_with(request: HttpRequest, row: Provider) -> Any:
    """allauth's provider object for one of ours."""
    settings = {"server_url": row.issuer, "oauth_pkce_enabled": True}
    app = SocialApp(
        provider=row.kind,
        provider_id=row.slug,
        name=row.label,
        client_id=row.client_id,
        secret=row.secret,
        settings=settings,
    )
    return (_Discord if row.kind == Kind.DISCORD else _OpenID)(request, app, row)


def check_client(request: HttpRequest, row: Provider) -> None:
    """Offer a made-up code. A provider checks the client first, and says which was wrong."""
    provider = handshake_with(request, row)
    client = provider.get_oauth2_adapter(request).get_client(request, provider.app)
    try:
        with _expecting_a_valid_reply():
            client.get_access_token("check-of-settings", pkce_code_verifier="v" * 43)
    except (OAuth2Error, RequestException) as error:
        if isinstance(error, RequestException) or error_in_words(error) == WRONG_CLIENT:
            raise ProviderError(error_in_words(error)) from None


def error_in_words(error: Exception) -> str:
    """For staff. allauth's own text quotes the whole reply, which could hold a secret."""
    text = str(error)
    if isinstance(error, ProviderError):
        return text
    if isinstance(error, RequestException) and not isinstance(error, ValueError):
        return f"The provider {outage_in_words(error)}."
    if "invalid_client" in text or "unauthorized_client" in text:
        return WRONG_CLIENT
    if text == "Invalid id_token":
        return "The ID token has expired, or is for another issuer or client. Check the clocks."
    if code := next((each for each in _CODES if each in text), ""):
        return f"The provider gave no token: {code}."
    return "The provider’s reply can’t be understood."


@contextmanager
def _expecting_a_valid_reply() -> Iterator[None]:
    try:
        yield
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
        raise ProviderError("The provider’s reply can’t be understood.") from error


class _Exchange(OAuth2Adapter):
    provider: "_Handshake"

    def get_provider(self) -> "_Handshake":
        return self.provider

    def get_callback_url(self, request: HttpRequest, app: Any) -> str:
        return absolute_url(request, self.provider.row.path_of("callback"))

    def get_access_token_data(self, *args: Any, **kwargs: Any) -> Any:
        with _expecting_a_valid_reply():
            return super().get_access_token_data(*args, **kwargs)

    def parse_token(self, data: Any) -> Any:
        with _expecting_a_valid_reply():
            return super().parse_token(data)


class _OpenIDExchange(_Exchange, OpenIDConnectOAuth2Adapter):
    @cached_property
    def openid_config(self) -> dict[str, Any]:
        return read_document(self.provider.row.issuer)

    def complete_login(self, *args: Any, **kwargs: Any) -> Any:
        with _expecting_a_valid_reply():
            return super().complete_login(*args, **kwargs)


class _DiscordExchange(_Exchange, DiscordOAuth2Adapter):
    def complete_login(self, request: HttpRequest, app: Any, token: Any, **kwargs: Any) -> Any:
        row, is_in_server = self.provider.row, False
        with _expecting_a_valid_reply(), get_adapter().get_requests_session() as session:
            session.headers["Authorization"] = f"Bearer {token.token}"
            reply = session.get(self.profile_url)
            reply.raise_for_status()
            user = reply.json()
            if row.server_id and not row.links().filter(uid=user["id"]).exists():
                reply = session.get(f"{self.profile_url}/guilds/{row.server_id}/member")
                if is_in_server := reply.status_code != 404:
                    reply.raise_for_status()
            return self.provider.login_as(identities.from_discord(user, is_in_server))


class _Handshake(OAuth2Provider):
    def __init__(self, request: HttpRequest, app: Any, row: Provider) -> None:
        super().__init__(request, app)
        self.row = row

    def get_oauth2_adapter(self, request: HttpRequest) -> Any:
        exchange = super().get_oauth2_adapter(request)
        exchange.provider = self
        return exchange

    def login_as(self, identity: Identity) -> Any:
        """It has no user, no email to be matched by, and no extra data for allauth to store."""
        login = SocialLogin(account=SocialAccount(provider=self.sub_id, uid=identity.uid))
        login.provider, login.state["identity"] = self, identity
        return login


class _OpenID(_Handshake, OpenIDConnectProvider):
    oauth2_adapter_class = _OpenIDExchange

    def sociallogin_from_response(self, request: HttpRequest, response: Any) -> Any:
        userinfo, token = response["userinfo"], response["id_token"]
        return self.login_as(identities.from_openid(self.row, userinfo, token))


class _Discord(_Handshake, DiscordProvider):
    oauth2_adapter_class = _DiscordExchange

    def get_default_scope(self) -> list[str]:
        return ["identify", "email", *(["guilds.members.read"] if self.row.server_id else [])]
