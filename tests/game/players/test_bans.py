import pytest
from django.contrib.auth import get_user

from game.play.models import Game
from game.players import moderation
from game.players.models import Player
from leaderboard.boards.daily import Board
from tests.support.games import PASSWORD, new_account, new_player, ranked_game, signed_in


@pytest.fixture(params=["guest", "account"])
def game(request, day, noon):
    player = new_player("Rude", is_guest=True) if request.param == "guest" else new_account("Rude")
    return ranked_game(noon, ["finish"], 1, player=player)


@pytest.fixture
def banned(game, admin_user):
    client = signed_in(game.player)
    moderation.ban(admin_user, game.player, "<b>Abuse")
    return client


def test_every_page_and_the_api_say_why(banned, game):
    for page in ("/", "/leaderboard/", "/accounts/", "/accounts/signup/", game.get_absolute_url()):
        assert banned.get(page, follow=True).text.count(". &lt;b&gt;Abuse") == 1
    for route in ("players/me", f"games/{game.public_id}/result"):
        reply = banned.get(f"/api/v1/{route}")
        assert (reply.status_code, reply.json()["detail"][-8:]) == (403, "<b>Abuse")


def test_nothing_makes_a_new_player_and_lifting_the_ban_restores_all(banned, game, day, admin_user):
    replies = [
        banned.post("/play/"),
        banned.post("/races/"),
        banned.post("/leagues/", {"name": "Mine"}),
        banned.post("/accounts/signup/", {"username": "Fresh", "password1": PASSWORD}),
        banned.post("/api/v1/games", {"mode": "daily"}, "application/json"),
    ]
    assert {(reply.status_code, "Abuse" in reply.text) for reply in replies} == {(403, True)}
    assert (Player.objects.count(), Game.objects.get()) == (2, game)

    moderation.unban(admin_user, game.player)
    assert banned.post("/play/").url == game.get_absolute_url()
    assert ("banned" in banned.get("/").text, Board(day).count_people()) == (False, 1)


def test_someone_else_can_sign_in_there_and_gets_none_of_the_games(banned, game):
    other = new_account("Ann")
    assert ("for good" in banned.get("/accounts/login/").text) == game.player.is_guest
    banned.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert (get_user(banned), other.games.count()) == (other, 0)


def test_a_session_from_before_a_new_password_is_a_strangers(banned, game):
    Player.objects.filter(pk=game.player_id).update(password="another")
    assert "banned" not in banned.get("/").text
