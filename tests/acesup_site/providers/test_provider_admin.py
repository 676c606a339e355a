import socket

import pytest
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth import get_user
from django.contrib.auth.models import Permission
from django.db import connection

from acesup_site.providers import handshakes
from acesup_site.providers.models import Provider
from tests.support.games import new_account, new_player, signed_in
from tests.support.processes import free_port
from tests.support.providers import CALLBACK, SECRET

LIST = "/admin/providers/provider/"
ADD = f"{LIST}add/"


@pytest.fixture
def form(openid):
    client = {"client_id": "aces", "new_secret": SECRET}
    return {
        "kind": "openid_connect",
        "label": "Acme",
        "slug": "sso",
        "issuer": openid.issuer,
    } | client


def test_staff_set_up_a_provider_and_never_see_its_secret(admin_client, form, openid, client):
    assert CALLBACK in admin_client.get(ADD).text
    pasted = f"{openid.issuer}/.well-known/openid-configuration"
    added = admin_client.post(ADD, form | {"issuer": pasted, "domains": "@A.org b.de"}, follow=True)
    acme = Provider.objects.get()
    assert (acme.issuer, acme.domains) == (openid.issuer, "a.org, b.de")

    page, reader = f"{LIST}{acme.pk}/change/", new_account("Reader", is_staff=True)
    reader.user_permissions.add(Permission.objects.get(codename="view_provider"))
    for shown in (added, admin_client.get(page), signed_in(reader).get(page)):
        assert (CALLBACK in shown.text, SECRET in shown.text) == (True, False)

    admin_client.post(page, form | {"label": "Work", "new_secret": "", "issuer": "https://x.test"})
    openid.sign_in(client, name="Ann")
    assert (Provider.objects.get().label, get_user(client).name) == ("Work", "Ann")
    assert "refused the client ID" in admin_client.post(page, form | {"new_secret": "no"}).text
    assert Provider.objects.get().secret == SECRET


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"issuer": ""}, "needs the issuer address"),
        ({"issuer": "login.example.org"}, "Write an https:// address"),
        ({"issuer": "http://login.example.org"}, "Write an https:// address"),
        ({"issuer": "{issuer}/realms/none"}, "answered with status 404"),
        ({"issuer": "{issuer}/interaction/page"}, "not an OpenID discovery document"),
        ({"issuer": "http://localhost:{port}"}, "says that its issuer address is http://127"),
        ({"issuer": "https://127.0.0.1:{port}"}, "no TLS certificate"),
        ({"client_id": "nobody"}, "refused the client ID or the secret"),
        ({"new_secret": "a-wrong-secret"}, "refused the client ID or the secret"),
        ({"slug": "discord"}, "Choose an ID like sso"),
        ({"domains": "ann@example.org"}, "ann@example.org is not a domain"),
        ({"server_id": "1" * 18}, "only for Discord"),
        ({"kind": "discord"}, "only for OpenID Connect"),
        ({"kind": "discord", "issuer": ""}, "client ID is a long number"),
        ({"kind": "discord", "server_id": "My server"}, "Copy Server ID"),
    ],
)
def test_a_wrong_setting_is_named(admin_client, form, openid, change, cause):
    parts = {"issuer": openid.issuer, "port": openid.issuer.rpartition(":")[2]}
    form |= {name: text.format(**parts) for name, text in change.items()}
    page = admin_client.post(ADD, form).text
    assert cause in page
    assert (form["new_secret"] in page, Provider.objects.exists()) == (False, False)


def test_a_provider_that_is_down_or_hangs_is_named(admin_client, form, settings):
    settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 0.2
    with socket.create_server(("127.0.0.1", 0)) as silent:
        causes = {free_port(): "can’t be reached", silent.getsockname()[1]: "answer in time"}
        for port, cause in causes.items():
            assert (
                cause in admin_client.post(ADD, form | {"issuer": f"http://127.0.0.1:{port}"}).text
            )


def test_the_provider_is_asked_outside_the_transaction(admin_client, form, monkeypatch):
    depths, read, outside = [], handshakes.read_document, len(connection.atomic_blocks)

    def noting_depth(issuer):
        depths.append(len(connection.atomic_blocks))
        return read(issuer)

    monkeypatch.setattr(handshakes, "read_document", noting_depth)
    admin_client.post(ADD, form)
    assert (depths, Provider.objects.count()) == ([outside], 1)


def test_discord_is_set_up_once(admin_client, mock_discord, client):
    form = {"kind": "discord", "label": "Discord", "slug": "sso", "client_id": "1" * 18}
    admin_client.post(ADD, form | {"new_secret": SECRET})
    assert "set up already" in admin_client.post(ADD, form | {"new_secret": "another"}).text
    page = f"{LIST}{Provider.objects.get().pk}/change/"
    admin_client.post(page, form | {"server_id": "2" * 18})
    mock_discord.sign_in(client, ["2" * 18])
    assert (get_user(client).name, Provider.objects.get().server_id) == ("nelly", "2" * 18)


def test_deleting_warns_of_the_stranded_and_leaves_no_link(admin_client, acme, discord, form):
    players = [new_player("Stranded"), new_account("Has Password"), new_player("Has Discord")]
    for player in players:
        SocialAccount.objects.create(user=player, provider="sso", uid=player.pk)
    SocialAccount.objects.create(user=players[2], provider="discord", uid="7")
    warning = admin_client.get(page := f"{LIST}{acme.pk}/delete/").text
    assert "Stranded (no email)" in warning
    assert ("Has Password" in warning, "Has Discord" in warning) == (False, False)
    both = {"action": "delete_selected", "_selected_action": [acme.pk, discord.pk]}
    assert "Has Discord" in admin_client.post(LIST, both).text

    admin_client.post(page, {"post": "yes"})
    assert SocialAccount.objects.get().provider == "discord"
    SocialAccount.objects.create(user=players[0], provider="sso", uid="joined meanwhile")
    admin_client.post(ADD, form)
    assert not Provider.objects.get(slug="sso").links().exists()


def test_allauths_own_models_are_hidden(admin_client):
    index = admin_client.get("/admin/").text
    assert (LIST in index, "socialaccount" in index) == (True, False)


def test_google_alone_makes_nobody_a_member(members_only):
    google = Provider(issuer="https://accounts.google.com")
    assert not google.takes_uninvited
    google.domains = "example.org"
    assert google.takes_uninvited
