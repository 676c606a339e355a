import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError

from game.engine import STANDARD
from game.play.new_games import start_practice
from game.players.models import Player
from game.races import rooms
from game.tokens import changes, reading
from leaderboard.leagues import membership
from tests.support.events import new_event, played_event
from tests.support.games import new_player, next_day, ranked_game, signed_in
from tests.support.tokens import bearing, post


@pytest.fixture
def script(ada):
    return bearing(changes.make_read_only(ada, "A script").secret)


def test_a_bot_writes_without_cookies_and_is_given_none(bot, issued):
    reply = post(bearing(issued.secret), "games", mode="daily", bot=True)
    assert reply.json()["id"] == str(bot.games.get().public_id)
    assert (reply.cookies, Session.objects.count()) == ({}, 0)
    assert bot.tokens.get().last_used is not None


def test_a_token_overrides_cookies_and_leaves_them_alone(ada, bot, issued):
    client = bearing(issued.secret)
    client.cookies = signed_in(ada).cookies
    assert post(client, "games", mode="daily").cookies == {}
    assert (ada.games.count(), bot.games.count()) == (0, 1)


@pytest.mark.parametrize(
    ("secret", "reason"),
    [("", "not a token"), ("ünknown", "not a token"), ("acesup_0", "revoked or replaced")],
)
def test_a_wrong_token_falls_back_on_neither_cookies_nor_a_guest(ada, secret, reason):
    with_cookies = bearing(secret)
    with_cookies.cookies = signed_in(ada).cookies
    for client in [bearing(secret), with_cookies][: 1 + secret.startswith("acesup_")]:
        reply = post(client, "games", mode="daily")
        assert (reply.status_code, reply["WWW-Authenticate"]) == (401, "Bearer")
        assert reason in reply.json()["detail"]
    assert (Player.objects.count(), ada.games.count()) == (1, 0)


@pytest.mark.parametrize(
    "header", ["Basic YTpi", "Bearer eyJhbGciOiJub25lIn0.e30.c2ln", "Bearer ya29.abc"]
)
def test_what_a_proxy_adds_is_ignored(client, ada, header):
    headers = {"Authorization": header}
    assert signed_in(ada).get("/api/v1/players/me", headers=headers).json()["id"] == ada.pk
    assert client.get("/accounts/login/", headers=headers).status_code == 200


def test_no_token_opens_a_page_even_a_superusers(ada, issued, script):
    Player.objects.filter(pk=ada.pk).update(is_staff=True, is_superuser=True)
    pages = ["/", "/admin/", "/accounts/", "/accounts/tokens/", "/accounts/data.json", "/play/"]
    for client in (script, bearing(issued.secret)):
        replies = [send(page) for page in pages for send in (client.get, client.post)]
        assert {(each.status_code, each.json()["detail"][:18]) for each in replies} == {
            (403, "A token opens only")
        }


def test_a_script_reads_its_members_league_and_no_other(ada, script, noon):
    ranked_game(noon, ["finish"], 5, player=ada)
    own, other = (membership.create(each, "League").public_id for each in (ada, new_player()))
    board = script.get(f"/api/v1/days/today/leaderboard?league={own}").json()
    assert board["me"]["name"] == "Ada"
    for download in ("days/today.csv", "standings/month.csv"):
        assert "Ada" in script.get(f"/leagues/{own}/{download}").text
        assert script.get(f"/leagues/{other}/{download}").status_code == 404


def test_every_route_treats_a_script_as_openapi_says(ada, script, noon, client):
    game = ranked_game(noon, ["finish"], 5, player=ada)
    event = played_event(noon, [ada])
    next_day(noon, days=2)
    values = {"game_id": game.public_id, "event_id": event.public_id, "player_id": ada.pk}
    values |= {"code": rooms.create(ada).code, "date": "today", "period": "all", "who": "leader"}
    values |= {"number": 1, "seat": 1, "advice_id": 1}
    allowed = set()
    for path, operations in client.get("/api/v1/openapi.json").json()["paths"].items():
        for method, operation in operations.items():
            reply = script.generic(method.upper(), path.format(**values))
            is_refused = reply.status_code == 403 and "read-only" in reply.json()["detail"]
            assert is_refused != ({"readOnlyToken": []} in operation["security"]), path
            allowed |= set() if is_refused else {(method, path.removeprefix("/api/v1/"))}
    assert allowed == {("get", route) for route in reading._ROUTES}


def test_a_script_sees_no_practice_deck_and_no_live_event(ada, script):
    game = start_practice(ada, STANDARD)
    for route in (f"games/{game.public_id}/replay", f"games/{game.public_id.hex}/replay"):
        assert script.get(f"/api/v1/{route}").status_code == 403
    assert "once it is over" in script.get(f"/api/v1/events/{new_event().public_id}").text
    assert script.get("/api/v1/events/nonsense").status_code == 422


def test_an_outage_is_not_taken_for_a_wrong_token(script, monkeypatch):
    def fail(*_):
        raise OperationalError

    monkeypatch.setattr("django.db.backends.utils.CursorWrapper.execute", fail)
    reply = script.get("/api/v1/ladder")
    monkeypatch.undo()
    assert (reply.status_code, reply["Retry-After"]) == (503, "5")
