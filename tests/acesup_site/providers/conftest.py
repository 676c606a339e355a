import threading

import pytest
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter

from acesup_site.community.models import Site
from acesup_site.providers.models import Provider
from tests.support.providers import SECRET, MockDiscord, OpenIDProvider


@pytest.fixture(scope="session")
def openid():
    with OpenIDProvider() as provider:
        yield provider


@pytest.fixture
def acme(db, openid):
    return Provider.objects.create(
        label="Acme", slug="sso", issuer=openid.issuer, client_id="aces", secret=SECRET
    )


@pytest.fixture
def mock_discord(monkeypatch):
    with MockDiscord() as mock:
        routes = {"authorize": "authorize", "access_token": "token", "profile": "users/@me"}
        for name, route in routes.items():
            monkeypatch.setattr(DiscordOAuth2Adapter, f"{name}_url", f"{mock.url}/{route}")
        threading.Thread(target=mock.serve_forever, args=[0.01]).start()
        yield mock
        mock.shutdown()


@pytest.fixture
def discord(db, mock_discord):
    return Provider.objects.create(
        kind="discord", label="Discord", slug="discord", client_id="1" * 18, secret=SECRET
    )


@pytest.fixture
def members_only(db, settings):
    """Returns the invitation link."""
    settings.MEMBERS_ONLY = True
    Site.objects.create(invitation="come-in")
    return "/join/come-in/"
