"""Starting games, through the API and the pages."""

import uuid

import pytest
from django.test import Client

from game.engine import format_deck, shuffle
from game.play.models import Game
from game.players.models import Player
from tests.support.decks import WINNABLE

pytestmark = pytest.mark.usefixtures("day")


def start(client, **body):
    return client.post("/api/v1/games", body, "application/json")


def test_the_daily_game_starts_once_and_then_resumes(client):
    links = start(client, mode="daily").json()
    game = Game.objects.get()
    assert links == {
        "id": str(game.public_id),
        "url": f"/games/{game.public_id}/",
        "socket": f"/ws/games/{game.public_id}/",
        "rules": "standard",
        "level": game.day.level or None,
    }
    assert start(client, mode="daily").json() == links
    assert client.post("/play/").url == links["url"]
    assert start(Client(), mode="daily").json() != links


def test_practice_comes_from_a_seed_a_deck_or_a_shuffle(client):
    def deck(**choice):
        game = start(client, mode="practice", **choice).json()
        return client.get(f"/api/v1/games/{game['id']}/replay").json()["deck"]

    assert deck(seed="aces", rules="aces-only") == format_deck(shuffle("aces"))
    assert Game.objects.get().rules == "aces-only"
    assert deck(deck=WINNABLE.lower()) == WINNABLE
    assert len({deck(), deck(), deck(level="random")}) == 3


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "mode"),
        ({"mode": "race"}, "'daily' or 'practice'"),
        ({"mode": "daily", "seed": "mine"}, "takes no seed"),
        ({"mode": "practice", "rules": "easy"}, "standard, full-stock, aces-only"),
        ({"mode": "practice", "level": "cruel"}, "level"),
        ({"mode": "practice", "sead": "typo"}, "sead"),
        ({"mode": "practice", "seed": "a", "deck": WINNABLE}, "only one"),
        ({"mode": "practice", "seed": ""}, "empty"),
        ({"mode": "practice", "seed": "x" * 201}, "at most 200"),
        ({"mode": "practice", "seed": "a\0b"}, "isn't text"),
        ({"mode": "practice", "seed": "\ud800"}, "seed"),
        ({"mode": "practice", "deck": WINNABLE[:-2] + "AS"}, "repeats AS and is missing KH"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_names_its_cause_and_makes_nothing(client, body, cause):
    reply = start(client, **body)
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("body", "status"),
    [("{", 400), ("[]", 422), ("", 422), (b"\xff", 400), (" " * 70_000, 413)],
    ids=range(5),
)
def test_an_unreadable_body_is_refused_in_json(client, body, status):
    reply = client.post("/api/v1/games", body, "application/json")
    assert reply.status_code == status
    assert isinstance(reply.json()["detail"], str)


def test_starting_needs_the_csrf_token():
    client = Client(enforce_csrf_checks=True)
    token = client.get("/").cookies["csrftoken"].value
    assert "X-CSRFToken" in start(client, mode="daily").json()["detail"]
    assert client.post("/play/").status_code == 403
    client.defaults["HTTP_X_CSRFTOKEN"] = token
    over_https = ("/api/v1/games", {"mode": "daily"}, "application/json")
    assert "Origin" in client.post(*over_https, secure=True).json()["detail"]
    assert client.post(*over_https, secure=True, HTTP_ORIGIN="https://testserver").json()["id"]
    assert start(client, mode="daily").status_code == 200


def test_a_game_is_its_players_alone(client):
    game = start(client, mode="practice").json()
    assert client.get(game["url"]).status_code == 200
    assert "browser that began it" in Client().get(game["url"]).text
    assert Client().get(f"/api/v1/games/{game['id']}/replay").status_code == 403
    assert Client().get(f"/api/v1/games/{game['id']}/result").status_code == 404
    assert client.get(f"/api/v1/games/{uuid.uuid4()}/replay").status_code == 404


def test_the_practice_page_keeps_a_bad_deck_and_names_its_line(client):
    typed = "\n" + WINNABLE[:-2] + "\nAS"
    reply = client.post("/practice/", {"rules": "full-stock", "deck": typed})
    assert reply.status_code == 400
    assert "repeats AS (line 3) and is missing KH" in reply.text
    assert f"\n{typed}</textarea>" in reply.text
    assert 'value="full-stock" checked' in reply.text


def test_a_seed_is_only_ever_text(client):
    page = client.post("/practice/", {"rules": "standard", "seed": "<img src=x>"}, follow=True)
    assert "&lt;img src=x&gt;" in page.text
    assert Game.objects.get().deck == format_deck(shuffle("<img src=x>"))
