import re

import pytest
from django.db import IntegrityError
from django.test import Client

from game.players import models
from game.players.models import Player
from tests.support.games import new_player, ranked_game


def test_looking_around_makes_no_player(client, day):
    for page in ["/", "/leaderboard/", "/practice/", "/play/", "/api/v1/days/today/leaderboard"]:
        assert client.get(page, follow=True).status_code == 200
    assert not Player.objects.exists()
    assert "sessionid" not in client.cookies


def test_the_first_game_makes_one_guest_with_a_friendly_name(client, day):
    client.post("/play/")
    client.post("/practice/", {"rules": "standard"})
    guest = Player.objects.get()
    assert re.fullmatch(r"[A-Z][a-z]+ [A-Z][a-z]+ \d\d", guest.name)
    assert (guest.is_guest, guest.has_usable_password(), guest.games.count()) == (True, False, 2)


def test_the_csrf_token_outlives_becoming_a_guest(day):
    client = Client(enforce_csrf_checks=True)
    token = client.get("/").cookies["csrftoken"].value
    for _ in range(2):
        assert client.post("/play/", headers={"X-CSRFToken": token}).status_code == 302


def test_a_taken_name_is_drawn_again(db, monkeypatch):
    names = iter(["Calm Wren 10", "Calm Wren 10", "Bold Fox 11"])
    monkeypatch.setattr(models, "friendly_name", lambda digits: next(names))
    assert [new_player().name, new_player().name] == ["Calm Wren 10", "Bold Fox 11"]


def test_a_taken_username_is_not_mistaken_for_a_taken_name(db):
    Player.objects.create_user("taken")
    with pytest.raises(IntegrityError, match="username"):
        Player.objects.create_user("taken")


def test_staff_can_add_edit_and_delete_players(admin_client, day, noon):
    players = "/admin/players/player/"
    form = {"username": "editor", "password1": "a long phrase", "password2": "a long phrase"}
    admin_client.post(f"{players}add/", {**form, "usable_password": "true"})
    assert Player.objects.get(username="editor").name

    player = ranked_game(noon, ["finish"], 1).player
    assert player.name in admin_client.get(f"{players}{player.pk}/change/").text
    admin_client.post(f"{players}{player.pk}/delete/", {"post": "yes"})
    assert not Player.objects.filter(pk=player.pk).exists()


def test_a_classroom_can_play_but_an_address_cant_make_endless_guests(db, settings):
    assert settings.GUESTS_AN_HOUR >= 300
    settings.GUESTS_AN_HOUR, regular = 3, Client(REMOTE_ADDR="2001:db8::1")

    def start(client):
        return client.post("/api/v1/games", {"mode": "practice"}, "application/json")

    newcomers = [Client(REMOTE_ADDR=f"2001:db8::{number}") for number in (2, 3, 4)]
    replies = [start(client) for client in [regular, *newcomers]]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert 3500 < int(replies[-1].headers["Retry-After"]) <= 3600
    page = newcomers[-1].post("/practice/", {"rules": "standard"})
    assert (page.status_code, "Too many new guests" in page.text) == (429, True)
    assert start(regular).status_code == start(Client(REMOTE_ADDR="192.0.2.1")).status_code == 200


def test_a_forwarded_address_is_believed_only_behind_a_proxy(db, settings):
    settings.GUESTS_AN_HOUR = 1

    def start(address):
        headers = {"X-Forwarded-For": f"203.0.113.9, {address}"}
        return Client().post("/practice/", {"rules": "standard"}, headers=headers).status_code

    assert [start("192.0.2.1"), start("192.0.2.2")] == [302, 429]
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    assert [start("192.0.2.1"), start("192.0.2.2"), start("192.0.2.2")] == [302, 302, 429]
