import re

import pytest
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.test import Client

from acesup_site.providers.models import Provider
from game.players.models import Player
from tests.support.games import PASSWORD, new_account, new_player, ranked_game, signed_in
from tests.support.providers import OpenIDProvider, set_out

LOGIN = "/accounts/oidc/sso/login/"
FINISH = f"{LOGIN}finish/"
UNLINK = "/accounts/unlink/sso/"
VERIFIED = {"email": "Ann@Example.org", "email_verified": True}
NEW_PASSWORD = {"password1": PASSWORD, "password2": PASSWORD}

pytestmark = pytest.mark.usefixtures("acme")


@pytest.fixture
def guest(day, noon):
    return ranked_game(noon, ["d", "finish"], 1, player=new_player(is_guest=True)).player


def linked(player, uid="1"):
    SocialAccount.objects.create(user=player, provider="sso", uid=uid)
    return player


def test_a_newcomer_gets_an_account_and_comes_back_to_it(openid, client):
    reply = openid.sign_in(client, {"next": "/help/"}, name="Ann Lee", **VERIFIED)
    ann = get_user(client)
    assert (ann.name, ann.email, ann.has_usable_password()) == ("Ann Lee", "ann@example.org", False)
    assert (reply.request["PATH_INFO"], "signed in as Ann Lee" in reply.text) == ("/help/", True)

    away = {"next": "https://elsewhere.example/"}
    reply = openid.sign_in(elsewhere := Client(), away, name="Renamed")
    assert (get_user(elsewhere), reply.request["PATH_INFO"]) == (ann, "/profile/")
    assert list(SocialAccount.objects.values_list("uid", "extra_data")) == [("1", {})]
    sessions = str([each.get_decoded() for each in Session.objects.all()])
    assert ("eyJ" in sessions, SocialToken.objects.exists()) == (False, False)


def test_following_a_link_only_shows_the_button(client):
    reply = client.get(LOGIN)
    assert ("Continue with Acme" in reply.text, "Refresh" in reply) == (True, False)
    assert "no such way to sign in" in client.get("/accounts/oidc/other/login/").text


def test_a_guest_becomes_the_new_account(guest, openid):
    client = signed_in(guest)
    old_key = client.session.session_key
    openid.sign_in(client, name="Ann")
    ann = get_user(client)
    assert (ann.pk, ann.name, ann.is_guest, ann.games.count()) == (guest.pk, "Ann", False, 1)
    assert not Session.objects.filter(pk=old_key).exists()


def test_a_guest_who_chose_a_name_is_offered_it(openid):
    client = signed_in(guest := new_player("Card Shark", is_guest=True))
    assert 'value="Card Shark"' in openid.sign_in(client, name="Ann").text
    client.post(FINISH, {"name": "Card Shark"})
    assert Player.objects.get(is_guest=False, name="Card Shark") == guest


def test_a_guests_games_join_an_existing_account(guest, openid):
    ann, client = linked(new_account("Ann")), signed_in(guest)
    openid.sign_in(client)
    assert (get_user(client), ann.games.count(), Player.objects.count()) == (ann, 1, 1)


def test_a_guest_is_asked_before_a_game_is_unranked(guest, noon, openid):
    ann, client = linked(new_account("Ann")), signed_in(guest)
    ranked_game(noon, ["d", "finish"], 1, player=ann)
    assert "would be unranked" in openid.sign_in(client).text
    asked = client.post(FINISH, {"accepted": "other games"})
    assert get_user(client) == guest
    client.post(FINISH, {"accepted": re.search('"accepted" value="(.*?)"', asked.text)[1]})
    assert (get_user(client), ann.games.count()) == (ann, 2)


@pytest.mark.parametrize(
    ("claims", "shown"),
    [
        ({"name": "ANN"}, "too much like"),
        ({"name": "Admin"}, "kept for the site"),
        ({"preferred_username": "bo@example.org"}, "Choose your name"),
    ],
)
def test_without_a_usable_name_the_newcomer_chooses_one(openid, client, claims, shown):
    new_account("Ann")
    assert shown in openid.sign_in(client, **claims).text
    assert "That name is taken" in client.post(FINISH, {"name": "Ann"}).text
    for _ in range(2):
        client.post(FINISH, {"name": "Bo"})
    assert (get_user(client).name, Player.objects.count()) == ("Bo", 2)


def test_the_question_lapses(noon, openid, client):
    openid.sign_in(client)
    noon.shift(16 * 60)
    assert "has expired" in client.post(FINISH, {"name": "Bo"}, follow=True).text
    assert not Player.objects.exists()


@pytest.mark.parametrize(("is_verified", "kept"), [(False, ""), (True, "ann@example.org")])
def test_an_email_never_leads_to_an_account(openid, client, is_verified, kept):
    ann = new_account("Ann", email="ann@example.org")
    openid.sign_in(client, name="Eve", email=ann.email, email_verified=is_verified)
    assert (get_user(client).name, get_user(client).email) == ("Eve", kept)
    assert not SocialAccount.objects.filter(user=ann).exists()


def test_a_refusal_leaves_the_guest_as_they_were(guest, openid):
    client = signed_in(guest)
    reply = openid.sign_in(client, {"next": "/help/"}, refuse=True)
    assert "cancelled or refused at Acme" in reply.text
    assert 'name="next" value="/help/"' in reply.text
    assert (get_user(client), guest.games.count()) == (guest, 1)


def test_a_wrong_secret_is_reported_to_staff_until_a_sign_in_works(guest, openid, acme, caplog):
    client = signed_in(guest)
    Provider.objects.update(secret="a-wrong-secret")
    assert "through Acme didn’t work" in openid.sign_in(client, name="Ann").text
    assert "refused the client ID or the secret" in Provider.objects.get().last_error
    assert (get_user(client).is_guest, "a-wrong-secret" in caplog.text) == (True, False)
    Provider.objects.update(secret=acme.secret)
    openid.sign_in(client, name="Ann")
    assert (get_user(client).name, Provider.objects.get().last_error) == ("Ann", "")


def test_an_outage_at_either_step_leaves_the_guest_as_they_were(guest):
    client = signed_in(guest)
    with OpenIDProvider() as failing:
        Provider.objects.update(issuer=failing.issuer)
        way_back = failing.answer(set_out(client, LOGIN), name="Ann")
    for reply in (client.get(way_back, follow=True), client.post(LOGIN, follow=True)):
        assert "through Acme didn’t work" in reply.text
    assert "can’t be reached" in Provider.objects.get().last_error
    assert (get_user(client).is_guest, guest.games.count()) == (True, 1)


def test_the_way_back_works_once_and_only_in_the_browser_that_set_out(openid, client):
    way_back = openid.answer(set_out(client, LOGIN), name="Ann")
    assert "has expired" in Client().get(way_back, follow=True).text
    client.get(way_back)
    assert "used already" in client.get(way_back, follow=True).text
    assert (get_user(client).name, Player.objects.count()) == ("Ann", 1)


def test_a_second_tab_does_not_replace_the_account_that_signed_in_meanwhile(openid, client):
    ann, way_back = new_account("Ann"), openid.answer(set_out(client, LOGIN), name="Bo")
    client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    client.get(way_back)
    assert (get_user(client), SocialAccount.objects.count()) == (ann, 0)


def test_a_banned_account_gets_its_notice(guest, openid):
    linked(new_account("Ann", is_active=False, ban_reason="Rude names."))
    client = signed_in(guest)
    assert "has banned this account. Rude names." in openid.sign_in(client).text
    assert get_user(client) == guest


def test_a_banned_guest_cannot_join(guest, openid):
    client = signed_in(guest)
    Player.objects.update(is_active=False)
    assert "has banned" in openid.sign_in(client, name="Ann").text
    assert not SocialAccount.objects.exists()


def test_an_account_links_and_unlinks(openid):
    client = signed_in(ann := new_account("Ann"))
    assert "Link Acme" in client.get("/accounts/").text
    assert "Unlink Acme" in openid.link(client, **VERIFIED).text
    assert "linked another Acme account" in openid.link(client, sub="2").text
    assert "linked to another player" in openid.link(signed_in(new_account("Bo"))).text
    openid.sign_in(elsewhere := Client())
    assert (get_user(elsewhere), get_user(elsewhere).email) == (ann, "")
    for _ in range(2):
        assert "Acme is unlinked" in client.post(UNLINK, follow=True).text
    assert not SocialAccount.objects.exists()


def test_the_last_way_in_stays_until_there_is_a_password(openid, client):
    openid.sign_in(client, name="Ann")
    assert "Unlink Acme" not in client.get("/accounts/").text
    client.post(UNLINK)
    assert SocialAccount.objects.count() == 1
    reply = client.post("/accounts/password/set/", NEW_PASSWORD, follow=True)
    assert "Your password is set" in reply.text
    client.post(UNLINK)
    (elsewhere := Client()).post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert (get_user(elsewhere).name, SocialAccount.objects.count()) == ("Ann", 0)


def test_another_provider_is_a_way_in_too(openid, discord, client):
    openid.sign_in(client, name="Ann")
    SocialAccount.objects.create(user=get_user(client), provider="discord", uid="7")
    client.post(UNLINK)
    client.post("/accounts/unlink/discord/")
    assert SocialAccount.objects.get().provider == "discord"


def test_an_account_without_a_password_changes_its_email_and_deletes_itself(openid, client):
    openid.sign_in(client, name="Ann")
    client.post("/accounts/", {"email": "new@example.org"})
    assert get_user(client).email == "new@example.org"
    client.post("/accounts/delete/")
    assert (Player.objects.count(), SocialAccount.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    ("claims", "joins"),
    [
        (VERIFIED, True),
        ({"email": "ann@example.org", "email_verified": False}, False),
        ({"email": "ann@example.org"}, False),
        ({"email": "ann@notexample.org", "email_verified": True}, False),
    ],
)
def test_domains_limit_who_joins(members_only, openid, client, claims, joins):
    Provider.objects.update(domains="example.de, example.org")
    reply = openid.sign_in(client, name="Ann", **claims)
    assert get_user(client).is_authenticated == joins
    assert ("verified email at: example.de, example.org" in reply.text) != joins


def test_a_guest_from_before_the_site_closed_joins_with_their_games(guest, members_only, openid):
    client = signed_in(guest)
    page = client.get("/", follow=True).text
    assert ("for members only" in page, "You can join with Acme" in page) == (True, True)
    assert ("/accounts/signup/" in page, "guest" in page.lower()) == (False, False)
    openid.sign_in(client)
    client.post(FINISH, {"name": "Ann"})
    assert (client.get("/").status_code, get_user(client).games.count()) == (200, 1)


def test_the_invited_are_offered_sign_up(members_only, client):
    client.get(members_only)
    assert "/accounts/signup/" in client.get("/accounts/login/").text
    assert "Continue with Acme" in client.get("/accounts/signup/").text


def test_unlinking_gives_a_member_no_second_account(members_only, openid):
    client = signed_in(ann := linked(new_account("Ann")))
    client.post(UNLINK)
    assert "an account here already" in openid.sign_in(scout := Client(), name="Scout").text
    assert not get_user(scout).is_authenticated
    openid.link(client)
    assert list(SocialAccount.objects.values_list("user", "provider")) == [(ann.pk, "sso")]
