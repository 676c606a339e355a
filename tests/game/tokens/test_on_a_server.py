"""The real commands and sockets, on a members-only site under a path prefix."""

import json
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from game.bot import Expert
from game.bot.remote import Client, ServerError
from game.engine import STANDARD, parse_start
from tests.support.decks import WINNABLE
from tests.support.processes import ACESUP, Server, environment

_PEOPLE = f"""
import json
from django.test import Client
from game.play.new_games import start_daily
from game.tokens import changes

def session(player):
    (client := Client()).force_login(player)
    return client.session.session_key

Day.objects.create(date="2020-01-01", deck="{WINNABLE}", graded=True, best=4)
people = {{n: Player.objects.create_user(n, name=n) for n in ("Ada", "Bea", "Cy", "Di")}}
people["guest"] = Player.objects.create_user("guest", is_guest=True)
ada = people["Ada"]
Game.objects.filter(pk=start_daily(ada).pk).update(closed=True)
tokens = {{name: changes.make_bot(ada, name).secret for name in ("Robbie", "Brief")}}
tokens["script"] = changes.make_read_only(ada, "A script").secret
print(json.dumps([tokens, {{name: session(each) for name, each in people.items()}}]))
"""
BOARD = "/aces/ws/boards/today/"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    settings = {"ACESUP_MEMBERS_ONLY": "true", "ACESUP_PATH_PREFIX": "/aces"}
    with Server(tmp_path_factory.mktemp("site"), **settings) as server:
        command = [*ACESUP, "shell", "--verbosity=0", "--command", _PEOPLE]
        printed = subprocess.check_output(command, env=environment(server.data_dir))
        tokens, sessions = json.loads(printed)
        origin = f"http://127.0.0.1:{server.port}"
        yield SimpleNamespace(
            server=server, origin=origin, url=f"{origin}/aces/", tokens=tokens, sessions=sessions
        )
        assert "Traceback" not in server.output


def run(site, *args, **variables):
    env = environment(site.server.data_dir / "unused") | variables
    command = [*ACESUP, *args, "--url", site.url]
    return subprocess.run(command, env=env, capture_output=True, text=True)


@contextmanager
def socket_to(site, path, token=None, session=None):
    headers = {"Origin": site.origin, "Cookie": f"sessionid={site.sessions.get(session)}"}
    headers = {"Authorization": f"Bearer {site.tokens.get(token, token)}"} if token else headers
    address = site.origin.replace("http", "ws") + path
    with connect(address, additional_headers=headers, proxy=None) as socket:
        yield socket


def close_code(socket):
    try:
        while True:
            socket.recv(60)
    except ConnectionClosed as closed:
        return closed.rcvd.code


def test_a_bot_resumes_its_daily_and_then_says_that_it_has_played(site):
    class Stopping(Expert):
        def plan(self, view):
            return super().plan(view) if len(view.unseen) > 32 else []

    token = site.tokens["Robbie"]
    with Client(site.url, token) as client, pytest.raises(ValueError, match="plan is empty"):
        client.play(client.start(), Stopping())
    resumed = run(site, "bot", "--token", token).stdout
    assert "resumes that game" in resumed
    assert "on the board as the bot Robbie." in resumed

    again = run(site, "bot", "--json", ACESUP_TOKEN=token)
    assert "has played today's deal already" in again.stderr
    ((deck,),) = site.server.sql("SELECT DISTINCT deck FROM play_game WHERE day_id IS NOT NULL")
    expected = Expert().play(parse_start(deck), STANDARD).cards_left
    assert json.loads(again.stdout)["cards_left"] == expected


def test_the_audit_takes_a_read_only_token(site):
    done = run(site, "audit", "2020-01-01", "--token", site.tokens["script"])
    assert "Every score, time and rank is right." in done.stdout, done.stderr


@pytest.mark.parametrize("page", ["", "leaderboard/today/", "api/v1/"])
def test_the_client_finds_the_site_from_any_of_its_addresses(site, page):
    with Client(site.url + page, site.tokens["script"]) as client:
        assert client.get("players/me")["name"] == "Ada"


@pytest.mark.parametrize(
    ("token", "reason"),
    [("", "401: .+ Use --token"), ("acesup_0", "401: This token has been revoked")],
)
def test_the_client_says_why_it_is_refused(site, token, reason):
    with Client(site.url, token) as client, pytest.raises(ServerError, match=reason):
        client.start()


@pytest.mark.parametrize("session", [None, "guest"])
def test_no_socket_opens_for_an_outsider(site, session):
    for path in (BOARD, "/aces/ws/races/ABCDEF/"):
        with pytest.raises(InvalidStatus, match="403"), socket_to(site, path, session=session):
            pass
    with socket_to(site, f"{BOARD}?explain=1", session=session) as socket:
        assert close_code(socket) == 4401


@pytest.mark.parametrize(
    ("token", "path", "reason"),
    [
        ("acesup_0", BOARD, "revoked"),
        ("script", "/aces/ws/races/ABCDEF/", "read-only"),
        ("script", "/aces/ws/games/00000000-0000-0000-0000-000000000000/", "read-only"),
    ],
)
def test_a_socket_says_why_it_refuses_a_token(site, token, path, reason):
    with socket_to(site, path, token) as socket:
        assert reason in json.loads(socket.recv(60))["message"]
        assert close_code(socket) == 4401


def test_open_sockets_close_on_a_revocation_a_ban_a_deletion_or_a_sign_out(site):
    with Client(site.url, site.tokens["Brief"]) as client:
        game = client.start("practice")
        with (
            socket_to(site, game["socket"], "Brief") as table,
            socket_to(site, BOARD, "Brief") as revoked,
            socket_to(site, BOARD, session="Bea") as banned,
            socket_to(site, BOARD, session="Cy") as signed_out,
            socket_to(site, BOARD, session="Di") as deleted,
            socket_to(site, f"{BOARD}?pulse=1", "script") as spared,
        ):
            ended = [table, revoked, banned, signed_out, deleted]
            assert [json.loads(each.recv(60))["type"] for each in ended] == ["state"] + [
                "board"
            ] * 4
            brief = "SELECT id FROM players_player WHERE name = 'Brief'"
            site.server.sql(f"DELETE FROM tokens_token WHERE player_id = ({brief})")
            site.server.sql("UPDATE players_player SET is_active = false WHERE name = 'Bea'")
            site.server.sql(
                f"DELETE FROM django_session WHERE session_key = '{site.sessions['Cy']}'"
            )
            site.server.sql("DELETE FROM players_player WHERE name = 'Di'")
            assert [close_code(each) for each in ended] == [4401] * 5
            assert spared.ping().wait(60)
        with pytest.raises(ServerError, match="This token has been revoked"):
            client.play(game, Expert())


def test_no_header_moves_a_route_past_its_guard(site):
    """Daphne gives routing a root path from this header."""
    bearer = {"Authorization": f"Bearer {site.tokens['script']}"}
    for root, path, headers in [
        ("/aces/pages", "/aces/help/", {}),
        ("/aces/api/v1", "/aces/accounts/data.json", bearer),
    ]:
        url, headers = httpx.URL(site.url).join(root + path), headers | {"Daphne-Root-Path": root}
        assert httpx.get(url, headers=headers, trust_env=False).status_code == 404
