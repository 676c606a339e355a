"""A player's page in the admin: its buttons, its form, and deleting staff."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.db import connection, transaction

from game.common.sql import select
from game.players import moderation
from game.players.models import Player
from tests.support.admin_pages import Tab, new_moderator
from tests.support.games import PASSWORD, new_account, new_player, signed_in
from tests.support.processes import eventually

PLAYERS = "/admin/players/player/"


@pytest.fixture
def rude(db, noon):
    return new_player("Rude", is_guest=True)


@pytest.fixture
def moderator(db, noon):
    return new_moderator()


def tab(client, player):
    return Tab(client, f"{PLAYERS}{player.pk}/change/")


def now(player):
    return Player.objects.get(pk=player.pk)


def history():
    return [entry.change_message for entry in LogEntry.objects.order_by("pk")]


@pytest.mark.parametrize("name", ["", "Polite"])
def test_a_double_click_renames_once_and_every_name_taken_stays_barred(rude, moderator, name):
    page = tab(moderator, rude)
    page.press("rename", name=name)
    given = now(rude).name
    assert f"renamed already, and is called {given}" in page.press("rename", name=name)
    assert "called" in tab(moderator, rude).press("rename", name=given)
    assert history() == [f"Renamed Rude to {given}."]
    tab(moderator, rude).press("rename")
    for taken in ("RUDE", given):
        assert "A moderator removed" in signed_in(rude).post("/accounts/", {"name": taken}).text


@pytest.mark.django_db(transaction=True)
def test_two_renames_at_the_same_moment_are_one():
    moderator, rude = new_account("Mod"), new_player("Rude")

    def rename():
        with closing(connection):
            return moderation.rename(moderator, rude, "", "Rude")

    with ThreadPoolExecutor(1) as thread, transaction.atomic():
        moderation.rename(moderator, rude, "Polite", "Rude")
        second = thread.submit(rename)
        if connection.vendor == "postgresql":  # on SQLite it can't even begin before the commit
            eventually(lambda: select("SELECT 1 FROM pg_locks WHERE NOT granted"))
    assert (second.result(), now(rude).name) == (
        "Rude is renamed already, and is called Polite.",
        "Polite",
    )


def test_a_stale_tab_doesnt_take_a_name_that_its_moderator_never_saw(rude, moderator):
    page = tab(moderator, rude)
    signed_in(rude).post("/accounts/", {"name": "Sorry"})
    assert "Their name has changed" in page.press("rename")
    assert (now(rude).name, now(rude).barred_names) == ("Sorry", "")


def test_a_stale_tab_neither_rewords_nor_lifts_a_newer_ban(rude, moderator):
    banning = tab(moderator, rude)
    banning.press("ban", reason="First")
    assert "banned already: First" in banning.press("ban", reason="Other")
    lifting = tab(moderator, rude)
    lifting.press("unban")
    assert "lifted already" in lifting.press("unban")
    banning.press("ban", reason="Second")
    assert "Their ban has changed" in lifting.press("unban")
    assert history() == ["Banned Rude: First", "Lifted the ban on Rude.", "Banned Rude: Second"]
    assert not now(rude).is_active


def test_a_button_says_when_its_player_has_been_deleted(rude, moderator):
    page = tab(moderator, rude)
    rude.delete()
    assert "has been deleted, so nothing was done" in page.press("ban", reason="Late")


def test_a_form_from_an_older_tab_undoes_nothing(rude, moderator, admin_client):
    page = tab(admin_client, rude)
    for _ in range(2):
        assert "changed successfully" in page.press("Save", email="a@example.org")
    page = tab(admin_client, rude)
    tab(moderator, rude).press("ban", reason="Abuse")
    assert "would have overwritten: Active, Ban reason" in page.press("Save")
    assert (now(rude).is_active, now(rude).email) == (False, "a@example.org")
    tab(admin_client, rude).press("Save", is_active="on")
    assert now(rude).is_active

    page = tab(admin_client, rude)
    rude.groups.add(Group.objects.get(name="Moderators"))
    assert "would have overwritten: Groups" in page.press("Save")


def test_a_moderator_sees_no_private_detail_and_edits_nothing(moderator):
    player = Player.objects.create_user("hidden-login", "hidden@example.org", name="Ann")
    for page in (moderator.get(PLAYERS), tab(moderator, player).reply):
        assert ("Ann" in page.text, "hidden-login" in page.text) == (True, False)
        assert "hidden@" not in page.text
    assert moderator.get(PLAYERS, {"q": "hidden"}).context["cl"].result_count == 0
    assert moderator.get(PLAYERS, {"email__startswith": "h"}).status_code == 400
    for page in ("change", "password", "delete"):
        assert moderator.post(f"{PLAYERS}{player.pk}/{page}/", {"post": "y"}).status_code == 403
    staff = signed_in(new_account("Staff", is_staff=True))
    assert staff.get(PLAYERS).status_code == 403
    assert staff.post(f"{PLAYERS}{player.pk}/moderate/", {"deed": "rename"}).status_code == 403


@pytest.mark.parametrize("by_themselves", [True, False])
def test_the_history_outlives_a_moderator(rude, moderator, admin_client, by_themselves):
    tab(moderator, rude).press("ban", reason="Abuse")
    Player.objects.filter(name="Mod").update(is_staff=False)
    if by_themselves:
        moderator.post("/accounts/delete/", {"password": PASSWORD})
    else:
        page = f"{PLAYERS}{Player.objects.get(name='Mod').pk}/delete/"
        assert "Log entries" not in admin_client.get(page).text
        admin_client.post(page, {"post": "yes"})
    assert not Player.objects.filter(name="Mod").exists()
    admin_client.post(f"{PLAYERS}{Player.objects.get(name='System').pk}/delete/", {"post": "yes"})
    kept = admin_client.get(f"{PLAYERS}{rude.pk}/history/").text
    assert "Banned Rude: Abuse (By Mod, since deleted.)" in kept
