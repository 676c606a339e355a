import pytest
from django.contrib.auth import get_user
from django.test import Client

from acesup_site.providers.models import Provider
from tests.support.games import new_player, signed_in

SERVER = "2" * 18

pytestmark = pytest.mark.usefixtures("discord")


@pytest.mark.parametrize(
    ("user", "name", "email"),
    [
        ({"email": "n@example.org", "verified": False}, "nelly", ""),
        (
            {"email": "n@example.org", "verified": True, "global_name": "Nel"},
            "Nel",
            "n@example.org",
        ),
    ],
)
def test_a_guest_joins_with_discords_name(mock_discord, user, name, email):
    client = signed_in(guest := new_player(is_guest=True))
    mock_discord.sign_in(client, **user)
    player = get_user(client)
    assert (player.pk, player.name, player.email, player.is_guest) == (guest.pk, name, email, False)
    assert mock_discord.asked["redirect_uri"].endswith("/accounts/discord/login/callback/")
    assert sorted(mock_discord.asked["scope"].split()) == ["email", "identify"]


def test_a_servers_id_limits_who_joins_but_not_who_returns(members_only, mock_discord, client):
    Provider.objects.update(server_id=SERVER)
    assert "Only members of this site’s Discord" in mock_discord.sign_in(client, ["3" * 18]).text
    assert not get_user(client).is_authenticated
    mock_discord.sign_in(client, [SERVER])
    mock_discord.sign_in(elsewhere := Client())
    assert get_user(client).name == get_user(elsewhere).name == "nelly"


def test_without_a_server_a_closed_site_takes_only_the_invited(members_only, mock_discord, client):
    assert "You can join with" not in client.get("/accounts/login/").text
    assert "first open an invitation link" in mock_discord.sign_in(client).text
    assert not get_user(client).is_authenticated
    client.get(members_only)
    mock_discord.sign_in(client)
    assert get_user(client).name == "nelly"


@pytest.mark.parametrize(
    ("path", "reply", "cause"),
    [
        ("/token", (401, {"error": "invalid_client"}), "refused the client ID or the secret"),
        ("/token", (200, {"access_token": "a-token", "expires_in": "soon"}), "understood"),
        ("/users/@me", (500, {}), "status 500"),
        ("/users/@me", (200, b"<html>"), "understood"),
        ("/users/@me", (200, {"username": "nelly"}), "understood"),
        (f"/users/@me/guilds/{SERVER}/member", (429, {}), "status 429"),
    ],
)
def test_a_bad_reply_lets_nobody_in_and_loses_no_guest(mock_discord, path, reply, cause):
    Provider.objects.update(server_id=SERVER)
    mock_discord.replies[path] = reply
    client = signed_in(new_player(is_guest=True))
    assert "through Discord didn’t work" in mock_discord.sign_in(client, [SERVER]).text
    assert get_user(client).is_guest
    assert cause in Provider.objects.get().last_error


def test_half_an_emoji_is_left_out_of_a_name(mock_discord, client):
    mock_discord.sign_in(client, global_name="Nel\ud83d")
    assert get_user(client).name == "Nel"


@pytest.mark.parametrize("has_played", [False, True])
def test_deleting_an_account_gives_no_second_daily(
    day, noon, members_only, mock_discord, has_played
):
    Provider.objects.update(server_id=SERVER)
    mock_discord.sign_in(client := Client(), [SERVER])
    if has_played:
        client.post("/play/")
    assert client.post("/accounts/delete/").status_code == 302
    assert ("join again a day later" in mock_discord.sign_in(client, [SERVER]).text) == has_played
    noon.shift(24 * 60 * 60 + 1)
    mock_discord.sign_in(client := Client(), [SERVER])
    assert get_user(client).name == "nelly"
