import re

import pytest
from django.contrib.auth import get_user
from django.test import Client

from game.play.models import Game, LogEntry
from game.players.models import Player
from leaderboard.boards.daily import Board
from leaderboard.models import Total
from tests.support.decks import WINNABLE
from tests.support.games import PASSWORD, new_account, new_player, next_day, ranked_game, signed_in

NEW_PASSWORD = {"password1": "a new phrase", "password2": "a new phrase"}


def sign_in(client, name, password=PASSWORD, **extra):
    return client.post("/accounts/login/", {"login": name, "password": password}, **extra)


def test_signing_up_keeps_the_guests_open_game_results_and_streak(day, noon):
    guest = new_player(is_guest=True)
    ranked_game(noon, ["finish"], 1, player=guest)
    next_day(noon)
    client = signed_in(guest)
    table = client.post("/play/").url
    assert guest.name in client.get("/accounts/signup/").text
    client.post("/accounts/signup/", {"username": "Zoë Hill", "password1": PASSWORD})

    elsewhere = Client()
    sign_in(elsewhere, "ZOË HILL")
    for each in (client, elsewhere):
        me = each.get("/api/v1/players/me").json()
        assert (me["id"], me["name"], me["current_streak"]) == (guest.pk, "Zoë Hill", 1)
        assert each.post("/play/").url == table
    assert not Player.objects.get().is_guest


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"username": "ANN"}, "too much like"),
        ({"username": "Expert"}, "kept for the site"),
        ({"password1": "password"}, "too common"),
        ({"email": "nobody"}, "valid email"),
    ],
)
def test_a_refused_sign_up_says_why_and_leaves_the_guest_as_they_were(db, form, cause):
    new_account("Ann")
    client = signed_in(guest := new_player(is_guest=True))
    reply = client.post("/accounts/signup/", {"username": "Bea", "password1": PASSWORD, **form})
    assert cause in reply.text
    assert (get_user(client).name, get_user(client).is_guest) == (guest.name, True)


def test_a_name_taken_during_sign_up_is_explained(db, monkeypatch):
    new_account("Ann")
    monkeypatch.setattr(Player, "check_name", lambda player, text: text)
    client = signed_in(new_player(is_guest=True))
    reply = client.post("/accounts/signup/", {"username": "ann", "password1": PASSWORD})
    assert ("just taken" in reply.text, get_user(client).is_guest) == (True, True)


def test_a_guest_cant_sign_out_and_an_account_cant_sign_up_again(db):
    guest, account = signed_in(new_player(is_guest=True)), signed_in(new_account("Ann"))
    guest.post("/accounts/logout/")
    account.post("/accounts/signup/", {"username": "Bea", "password1": PASSWORD})
    assert (get_user(guest).is_guest, get_user(account).name) == (True, "Ann")
    account.post("/accounts/logout/")
    assert get_user(account).is_anonymous


@pytest.mark.parametrize(
    ("page", "field"), [("/accounts/login/", "login"), ("/admin/login/", "username")]
)
def test_guesses_at_a_password_are_limited_however_the_name_is_written(db, noon, page, field):
    new_account("Zoë", is_staff=True)
    new_account("Ann", is_staff=True)

    def attempt(name, password, host="localhost"):
        return Client().post(page, {field: name, "password": password}, headers={"host": host})

    for number in range(10):
        attempt(["Zoë", "ZOË", "z.o.ë"][number % 3], "wrong", f"localhost:{8000 + number}")
    assert "Too many failed attempts" in attempt("Zoë", PASSWORD).text
    assert attempt("Ann", PASSWORD).status_code == 302
    noon.shift(301)
    assert attempt("Zoë", PASSWORD).status_code == 302


def test_a_classroom_signs_in_from_one_address_with_a_typo_each(db):
    for number in range(40):
        new_account(name := f"Pupil {number}")
        sign_in(client := Client(), name, "typo")
        assert sign_in(client, name).status_code == 302


def test_a_password_is_reset_by_mail_and_the_guest_who_asked_keeps_their_games(day, mailoutbox):
    Client().post(
        "/accounts/signup/", {"username": "Ann", "email": "Ann@Example.org", "password1": PASSWORD}
    )
    client = Client()
    table = client.post("/play/").url
    for email in ("stranger@example.org", "ann@example.org"):
        assert client.post("/accounts/password/reset/", {"email": email}).status_code == 302
    (mail,) = mailoutbox
    link = re.search(r"http://testserver(\S+)", mail.body)[1]
    client.post(link, NEW_PASSWORD)
    assert "has been used" in Client().get(link).text
    sign_in(client, "Ann", "a new phrase")
    assert (get_user(client).name, client.post("/play/").url) == ("Ann", table)


@pytest.fixture
def reset_link(db, mailoutbox):
    new_account("Ann", email="ann@example.org")
    Client().post("/accounts/password/reset/", {"email": "ann@example.org"})
    return re.search(r"http://testserver(\S+)", mailoutbox[0].body)[1]


def test_a_reset_lets_in_someone_who_had_run_out_of_guesses(reset_link, client):
    for _ in range(10):
        sign_in(client, "ANN", "wrong")
    assert "Too many failed attempts" in sign_in(client, "Ann").text
    client.post(reset_link, NEW_PASSWORD)
    assert sign_in(client, "Ann", "a new phrase").status_code == 302


def test_the_address_of_a_reset_page_works_in_another_browser(reset_link):
    page = Client().get(reset_link, follow=True)
    address, other = page.request["PATH_INFO"], signed_in(new_account("Bea"))
    assert page.headers["Referrer-Policy"] == "same-origin"
    assert "New password again" in other.get(address).text
    assert "wasn’t copied whole" in other.post(address[:-2] + "/", NEW_PASSWORD).text
    assert "too common" in other.post(address, dict.fromkeys(NEW_PASSWORD, "password")).text
    other.post(address, NEW_PASSWORD)
    sign_in(other, "Ann", "a new phrase")
    assert get_user(other).name == "Ann"


def test_an_address_that_once_got_a_reset_gets_none_after_it_is_replaced(reset_link, mailoutbox):
    Player.objects.update(email="new@example.org")
    Client().post("/accounts/password/reset/", {"email": "ann@example.org"})
    assert len(mailoutbox) == 1


def test_changing_the_email_takes_the_password_and_retires_the_old_address(db, mailoutbox):
    client = Client()
    client.post(
        "/accounts/signup/", {"username": "Ann", "email": "old@example.org", "password1": PASSWORD}
    )
    change = {"email": "new@example.org"}
    assert "not your password" in client.post("/accounts/", {**change, "password": "no"}).text
    client.post("/accounts/", {**change, "password": PASSWORD})
    for email in ("old@example.org", "new@example.org"):
        Client().post("/accounts/password/reset/", {"email": email})
    assert [mail.to for mail in mailoutbox] == [["new@example.org"]]


def test_a_player_downloads_their_own_data_and_nobody_elses(day, noon):
    other = ranked_game(noon, ["d", "finish"], 1)
    game = ranked_game(noon, ["x4", "finish"], 2, player=new_account("李明"))
    noon.shift(86_400)
    reply = signed_in(game.player).get("/accounts/data.json")
    assert "attachment" in reply.headers["Content-Disposition"]
    (played,) = reply.json()["games"]
    assert (reply.json()["player"]["name"], played["deck"]) == ("李明", WINNABLE)
    assert [entry["action"] for entry in played["log"]] == ["x4", "finish"]
    assert [result["cards_left"] for result in played["results"]] == [51]
    assert other.player.name not in reply.text
    assert game.player.password not in reply.text
    assert Client().get("/accounts/data.json").status_code == 302


def test_deleting_an_account_takes_its_password_and_leaves_nothing(day, noon):
    client = signed_in(ranked_game(noon, ["x4", "finish"], 1, player=new_account("Ann")).player)
    second = ranked_game(noon, ["finish"], 1)
    assert client.post("/accounts/delete/", {"password": "no"}).status_code == 400
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert get_user(client).is_anonymous
    assert (Game.objects.get(), LogEntry.objects.count()) == (second, 1)
    assert {total.player for total in Total.objects.all()} == {second.player}
    assert (Board(day.date).entry_of(second).rank, Board(day.date).count_people()) == (1, 1)

    Player.objects.update(is_guest=True)
    signed_in(second.player).post("/accounts/delete/")
    assert not Player.objects.exists()


@pytest.mark.parametrize("target", ["http://[", "https://elsewhere.example/"])
def test_a_bad_place_to_go_next_is_ignored(db, target):
    new_account("Ann")
    form = {"login": "Ann", "password": PASSWORD, "next": target}
    assert Client().get("/accounts/signup/", {"next": target}).status_code == 200
    assert Client().post("/accounts/login/", form).url == "/profile/"
