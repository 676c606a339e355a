import re

import pytest
from django.contrib.sessions.models import Session

from game.players import moderation
from game.players.models import Player
from game.tokens import changes
from game.tokens.models import Token
from tests.support.games import new_account, new_player, signed_in
from tests.support.tokens import bearing

PAGE = "/accounts/tokens/"


def secret_on(page):
    return next(iter(re.findall("acesup_[0-9a-f]{64}", page.text)), None)


def me(secret):
    return bearing(secret).get("/api/v1/players/me")


def press(player, **fields):
    return signed_in(player).post(PAGE, fields, follow=True)


@pytest.mark.parametrize(("field", "acts_as"), [("name", "Robbie"), ("label", "Ada")])
def test_a_token_is_shown_once_and_stored_hashed(ada, field, acts_as):
    client = signed_in(ada)
    made = client.post(PAGE, {field: " Robbie "})
    secret = secret_on(made)
    assert "no-store" in made["Cache-Control"]
    assert me(secret).json()["name"] == acts_as

    reloaded = client.post(PAGE, {field: "Robbie"})
    assert (reloaded.status_code, secret_on(reloaded), Token.objects.count()) == (400, None, 1)
    assert "of that name already" in reloaded.text
    stored = [list(Token.objects.values()), [each.get_decoded() for each in Session.objects.all()]]
    download = client.get("/accounts/data.json").text
    assert secret not in f"{stored} {client.get(PAGE).text} {download}"
    assert "Robbie" in download
    assert Token.objects.get().digest not in download


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("Ada", "That name is taken."),
        ("ADA", "looks too much like"),
        ("Expert bot", "is kept for the site"),
        ("x" * 41, "at most 40 characters"),
        ("a\0", "Null characters"),
        ("", "This field is required."),
    ],
)
def test_a_bots_name_follows_the_players_rules(ada, name, error):
    assert error in press(ada, name=name).text
    assert not ada.bots.exists()


def test_there_is_a_limit_on_each_kind(ada):
    for number in range(11):
        bots, tokens = press(ada, name=f"Robbie {number}"), press(ada, label=f"Script {number}")
    assert (ada.bots.count(), ada.tokens.count()) == (5, 10)
    assert "You may have 5 bots." in bots.text
    assert "You may have 10 read-only tokens." in tokens.text


def test_replacing_ends_the_old_token_and_a_reload_spares_the_new_one(ada, bot, issued):
    button = f"{bot.pk}-{issued.token.pk}"
    assert f'value="{button}"' in signed_in(ada).get(PAGE).text
    new = secret_on(press(ada, replace=button))
    assert "has had a new token since" in press(ada, replace=button).text
    assert (me(issued.secret).status_code, me(new).json()["id"]) == (401, bot.pk)


def test_revoking_keeps_the_bot_and_deleting_frees_its_name(ada, bot, issued):
    assert "The token is revoked." in press(ada, revoke=issued.token.pk).text
    assert "revoked or replaced already" in press(ada, revoke=issued.token.pk).text
    assert me(issued.secret).status_code == 401
    assert me(secret_on(press(ada, replace=f"{bot.pk}-"))).json()["id"] == bot.pk

    assert "Robbie is deleted" in press(ada, delete=bot.pk).text
    assert "deleted already" in press(ada, delete=bot.pk).text
    assert secret_on(press(ada, name="Robbie"))


def test_nobody_else_can_touch_a_bot(ada, bot, issued):
    other, token = new_account("Other"), issued.token.pk
    press(other, replace=f"{bot.pk}-{token}")
    press(other, revoke=token)
    press(other, delete=bot.pk)
    assert "out of date" in press(ada, delete="9" * 30).text
    assert me(issued.secret).status_code == 200


def test_a_banned_bot_cant_be_deleted_and_made_again(ada, bot):
    moderation.ban(new_player(), bot, "Rude.")
    assert "banned Robbie. Rude." in press(ada, delete=bot.pk).text
    assert Player.objects.contains(bot)


def test_a_name_that_a_moderator_took_from_the_owner_is_no_bots_either(ada):
    ada.bar("Rude")
    with pytest.raises(changes.ValidationError, match="A moderator removed"):
        changes.make_bot(ada, "rude")


def test_a_guest_is_asked_to_sign_up(db, client):
    refused = press(new_player(is_guest=True), name="Robbie")
    assert (refused.status_code, Token.objects.count()) == (403, 0)
    assert "You need an account" in refused.text
    assert client.get(PAGE).url.startswith("/accounts/login/")
