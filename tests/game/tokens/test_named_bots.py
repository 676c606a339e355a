from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.db.models import Sum

from acesup_site.operations.cleaning import delete_batch
from game.common.refusals import RefusedError
from game.players import moderation
from game.players.models import Player
from game.races.models import Racer
from game.tokens import changes
from game.tokens.models import Token
from leaderboard.models import Tally
from tests.support.events import played_event
from tests.support.games import PASSWORD, new_player, ranked_game, signed_in
from tests.support.tokens import bearing

BOARD = "/api/v1/days/today/leaderboard"


def board(client):
    return [(row["name"], row["rank"]) for row in client.get(BOARD).json()["entries"]]


@pytest.fixture
def moderator(db):
    moderator = new_player("Mod", is_staff=True)
    moderator.groups.add(Group.objects.get(name="Moderators"))
    return moderator


def test_a_bot_has_no_password_even_if_staff_give_it_one(bot, client, admin_client):
    new = {"password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"}
    admin_client.post(f"/admin/players/player/{bot.pk}/password/", new)
    for login in (bot.name, bot.username):
        reply = client.post("/accounts/login/", {"login": login, "password": PASSWORD})
        assert "don’t match" in reply.text


def test_the_admins_form_keeps_it_a_bot(bot, admin_client):
    fields = {"name": "Robin", "is_active": "on", "is_staff": "on"}
    assert admin_client.post(f"/admin/players/player/{bot.pk}/change/", fields).status_code == 302
    bot.refresh_from_db()
    assert (bot.name, bot.is_bot, bot.is_staff) == ("Robin", True, False)


def test_an_idle_bot_isnt_cleared(bot, noon):
    noon.shift(timedelta(days=1000))
    while delete_batch():
        pass
    assert bot.tokens.exists()


def test_an_owners_ban_covers_their_bots_until_it_is_lifted(
    ada, bot, issued, moderator, noon, client
):
    rude = changes.make_bot(ada, "Rude").token.player
    for seconds, player in enumerate([bot, rude, ada, new_player("Bea")], 5):
        ranked_game(noon, ["finish"], seconds, player=player)
    moderation.ban(moderator, rude, "Rude.")
    moderation.ban(moderator, ada, "Cheating.")
    assert board(client) == [("Bea", 1)]
    reply = bearing(issued.secret).get(BOARD)
    assert (reply.status_code, "banned this bot’s owner" in reply.json()["detail"]) == (403, True)
    with pytest.raises(RefusedError, match="owner, Ada, first"):
        moderation.unban(moderator, bot)

    moderation.unban(moderator, ada)
    assert board(bearing(issued.secret)) == [("Robbie", None), ("Ada", 1), ("Bea", 2)]


@pytest.mark.parametrize("by_staff", [False, True])
def test_deleting_an_owner_takes_their_bots_off_the_boards(
    ada, bot, noon, client, admin_client, by_staff
):
    players = [bot, ada, new_player("Bea")]
    for seconds, player in enumerate(players, 5):
        ranked_game(noon, ["finish"], seconds, player=player)
    played_event(noon, players)
    if by_staff:
        page = f"/admin/players/player/{ada.pk}/delete/"
        assert "Players: 2" in admin_client.get(page).text
        admin_client.post(page, {"post": "yes"})
    else:
        signed_in(ada).post("/accounts/delete/", {"password": PASSWORD})
    assert (Player.objects.contains(bot), Token.objects.count()) == (False, 0)
    assert board(client) == [("Bea", 1)]
    assert Racer.objects.get(game__player=players[2]).rank == 1
    tallied = Tally.objects.filter(view="everyone").aggregate(Sum("people"), Sum("bots"))
    assert tallied == {"people__sum": 1, "bots__sum": 0}


def test_a_guest_who_signs_in_joins_an_account_that_keeps_its_bots(ada, bot, noon):
    guest = new_player(is_guest=True)
    ranked_game(noon, ["finish"], 5, player=bot)
    ranked_game(noon, ["finish"], 5, player=guest)
    client = signed_in(guest)
    client.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    data = client.get("/accounts/data.json").json()
    (robbie,) = data["bots"]
    assert (len(data["games"]), len(robbie["games"]), len(robbie["tokens"])) == (1, 1, 1)
    assert robbie["games"][0]["deck"] is None


def test_a_moderator_cant_rule_on_their_own_bot(moderator):
    with pytest.raises(RefusedError, match="Another moderator"):
        moderator.check_may_rule_on(changes.make_bot(moderator, "Pet").token.player)


def test_a_moderator_sees_and_revokes_tokens_but_sees_no_digest(issued, moderator):
    client, token, page = signed_in(moderator), issued.token, "/admin/tokens/token/"
    for shown in (client.get(page).text, client.get(f"{page}{token.pk}/change/").text):
        assert ("Robbie" in shown, "Ada" in shown, token.digest in shown) == (True, True, False)
    assert client.get(f"{page}?digest__startswith=a").status_code == 400

    revoke = {"action": "revoke", "_selected_action": token.pk}
    assert signed_in(new_player(is_staff=True)).post(page, revoke).status_code == 403
    assert "Tokens revoked: 1." in client.post(page, revoke, follow=True).text
    assert "revoked already" in client.post(page, revoke, follow=True).text
    assert bearing(issued.secret).get(BOARD).status_code == 401
    assert LogEntry.objects.get(user=moderator).change_message == "Revoked the token of Robbie."
