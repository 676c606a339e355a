"""A members-only site, and its invitation link."""

import re
import uuid

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

from acesup_site.community.models import Page, Site
from game.play.models import Game
from game.players.models import Player
from tests.support.games import PASSWORD, new_account, signed_in

ADMIN, INVITATION = "/admin/community/site/1/change/", "/admin/community/site/invitation/"
#: What an outsider may open. The admin has its own sign-in.
OPEN = r"/(accounts/(login|password/reset|oidc|discord)|admin|identity|join|language|pages)/.*"


@pytest.fixture(autouse=True)
def members_only(settings, day):
    settings.MEMBERS_ONLY = True


def link(admin_client):
    return admin_client.get(ADMIN).context["link"]


def sign_up(client, name="Ann"):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD})


def every_path(patterns, start="/"):
    """An address for each route but the admin's, the providers' and those written as patterns."""
    values = {"uuid": str(uuid.uuid4()), "int": "1"}
    for each in patterns:
        path = start + re.sub(r"<(\w+)[^>]*>", lambda m: values.get(m[1], "x"), str(each.pattern))
        if isinstance(each, URLResolver):
            yield from every_path(each.url_patterns, path)
        elif not re.fullmatch(OPEN, path.replace("^", "")) and path != "/favicon.ico":
            yield path.replace("^", "")


@pytest.mark.parametrize("was_guest", [False, True])
def test_no_route_answers_an_outsider(client, settings, was_guest):
    if was_guest:
        settings.MEMBERS_ONLY = False
        client.post("/play/")
        settings.MEMBERS_ONLY = True
    before, paths = (
        (Player.objects.count(), Game.objects.count()),
        list(every_path(get_resolver().url_patterns)),
    )
    assert len(paths) > 60
    for path in paths:
        for reply in (client.get(path), client.post(path)):
            if path.startswith("/api/"):
                assert reply.status_code == 401, path
                assert "for its members" in reply.json()["detail"]
            else:
                assert reply.status_code == 302, path
                assert reply.url.startswith("/accounts/login/"), path
    assert (Player.objects.count(), Game.objects.count()) == before


def test_an_outsider_reads_the_footers_pages_but_not_the_announcement(client):
    Site.objects.create(announcement="Cake at four")
    Page.objects.create(title="Imprint", slug="imprint", text="Acme")
    for path in ["/accounts/login/", "/accounts/password/reset/", "/pages/imprint/"]:
        page = client.get(path)
        assert page.status_code == 200
        assert "/pages/imprint/" in page.text
        assert "Cake" not in page.text
        assert "/leaderboard/" not in page.text
    assert "Cake at four" in signed_in(new_account("Ann")).get("/").text


def test_signing_in_leads_to_the_page_that_was_asked_for(client):
    new_account("Ann")
    login = client.get("/leaderboard/?view=bots").url
    assert (
        client.post(login, {"login": "Ann", "password": PASSWORD}).url == "/leaderboard/?view=bots"
    )
    assert client.post("/play/").url.startswith("/games/")


def test_only_the_current_link_lets_someone_join(client, admin_client):
    first, late = link(admin_client), Client()
    sign_up(client)
    assert not Player.objects.filter(name="Ann").exists()
    for visitor in (client, late):
        assert visitor.get(first, follow=True).request["PATH_INFO"] == "/accounts/signup/"
    sign_up(client)
    assert client.get("/").status_code == 200
    assert client.get(first).url == "/"
    assert client.cookies["invitation"].value == ""

    admin_client.post(INVITATION, {"shown": Site.objects.get().invitation})
    sign_up(late, "Bob")
    assert not Player.objects.filter(name="Bob").exists()
    assert "no longer works" in late.get(first).text
    late.get(link(admin_client))
    sign_up(late, "Bob")
    assert late.get("/").status_code == client.get("/").status_code == 200


def test_a_second_click_keeps_the_new_link_and_the_link_can_be_turned_off(client, admin_client):
    link(admin_client)
    shown = {"shown": Site.objects.get().invitation}
    admin_client.post(INVITATION, shown)
    second = link(admin_client)
    assert "changed already" in admin_client.post(INVITATION, shown, follow=True).text
    assert link(admin_client) == second
    admin_client.post(INVITATION, {"shown": Site.objects.get().invitation, "stop": "1"})
    assert client.get(second).status_code == 404
    client.cookies["invitation"] = ""
    assert client.get("/accounts/signup/").status_code == 302


def test_a_guest_from_before_keeps_their_game_on_joining(client, admin_client, settings):
    settings.MEMBERS_ONLY = False
    table = client.post("/play/").url
    settings.MEMBERS_ONLY = True
    client.get(link(admin_client))
    sign_up(client)
    assert client.get(table).status_code == 200


def test_a_banned_member_is_out_and_told_why():
    client = signed_in(member := new_account("Ann"))
    member.is_active, member.ban_reason = False, "Left the club."
    member.save()
    assert "Left the club." in client.get("/", follow=True).text
    assert "Left the club." in client.get("/api/v1/days/today/leaderboard").json()["detail"]


def test_a_session_holds_no_name(client, admin_client):
    client.get(link(admin_client))
    sign_up(client, "Erika")
    (other := Client()).post("/accounts/login/", {"login": "Erika", "password": PASSWORD})
    for each in (client, other):
        assert each.get("/").status_code == 200
        assert "Erika" not in str(each.session.items())
