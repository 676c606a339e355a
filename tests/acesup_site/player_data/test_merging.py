"""A guest signs in to an account that already has games."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.contrib.auth import get_user
from django.db import connection, transaction
from django.utils import timezone

from acesup_site.player_data import merging
from game.coach.models import Advice, Review
from game.common.sql import select
from game.engine import STANDARD
from game.play.expiry import expire
from game.play.logs import load
from game.play.models import Game
from game.play.new_games import start_daily, start_practice
from game.play.progress import Closing
from game.play.write_path import store
from game.players.models import Player
from leaderboard.boards.daily import Board
from leaderboard.leagues import membership
from leaderboard.tasks import verify
from tests.support.decks import WINNABLE, best_line
from tests.support.games import (
    PASSWORD,
    new_account,
    new_player,
    next_day,
    play,
    ranked_game,
    signed_in,
)
from tests.support.processes import eventually


@pytest.fixture
def guest(day):
    return new_player(is_guest=True)


@pytest.fixture
def account(day):
    return new_account("Ann", is_staff=True)


def merge(guest, page="/accounts/login/"):
    client = signed_in(guest)
    reply = client.post(page, {"login": "Ann", "username": "Ann", "password": PASSWORD})
    assert reply.status_code == 302
    return client


def submit(client, page, password=PASSWORD):
    accepted = re.search(r'name="accepted" value="(.*)"', page.text)[1]
    form = {"login": "Ann", "password": password, "accepted": accepted}
    return client.post("/accounts/login/", form, follow=True)


@pytest.mark.parametrize("page", ["/accounts/login/", "/admin/login/"])
def test_games_streaks_points_and_leagues_are_joined(guest, account, noon, page):
    ranked_game(noon, ["finish"], 1, player=account)
    next_day(noon)
    ranked_game(noon, ["finish"], 1, player=guest)
    practice = start_practice(guest, STANDARD)
    hint = f"/api/v1/games/{practice.public_id}/advice"
    signed_in(guest).post(hint, {"kind": "hint"}, "application/json")
    league = membership.create(guest, "Both")
    membership.join(league, new_player())
    membership.join(league, account)

    client = merge(guest, page)
    assert not Player.objects.filter(pk=guest.pk).exists()
    assert client.get("/api/v1/players/me").json()["current_streak"] == 2
    standings = client.get("/api/v1/standings/all").json()["entries"]
    assert [(row["name"], row["points"], row["days"]) for row in standings] == [("Ann", 10, 2)]
    assert client.get(practice.get_absolute_url()).status_code == 200
    assert (Advice.objects.get().player, Review.objects.filter(player=account).count()) == (
        account,
        2,
    )
    assert membership.members_of(league)[0] == account.pk
    assert len(membership.members_of(league)) == 2


@pytest.mark.parametrize("guest_began", [True, False])
def test_the_game_begun_first_counts_not_the_better_one(guest, account, day, noon, guest_began):
    first, second = (guest, account) if guest_began else (account, guest)
    worse = ranked_game(noon, ["finish"], 5, player=first)
    better = ranked_game(noon, best_line(WINNABLE), 1, player=second)
    client = merge(guest)

    rows = Board(day.date).entries(0, 9)
    assert [(row.name, row.cards_left, row.rank) for row in rows] == [("Ann", 52, 1)]
    assert client.get("/api/v1/standings/week").json()["me"]["points"] == 5
    assert "The one begun first counts" in client.get("/").text
    assert client.post("/play/").url == worse.get_absolute_url()
    told = client.get(f"/api/v1/games/{better.public_id}/result").json()
    assert (told["status"], "another game of this day" in told["reason"]) == (
        "rejected",
        True,
    )
    assert client.get(f"/api/v1/games/{better.public_id}/replay").status_code == 403


@pytest.mark.parametrize("guest_began", [True, False])
@pytest.mark.parametrize("has_expired", [True, False])
def test_a_game_with_no_action_gives_way(guest, account, day, noon, guest_began, has_expired):
    first, second = (guest, account) if guest_began else (account, guest)
    untouched = start_daily(first)
    noon.shift(1)
    ranked_game(noon, best_line(WINNABLE), 1, player=second)
    if has_expired:
        noon.shift(86_400)
        expire([untouched])
        verify()
    client = signed_in(guest)
    reply = submit(client, client.get("/accounts/login/"))
    assert [(row.name, row.cards_left) for row in Board(day.date).entries(0, 9)] == [("Ann", 4)]
    assert ("signed in as Ann" in reply.text, "unranked" in reply.text) == (True, False)


def test_the_page_says_what_would_be_unranked_before_it_merges(guest, account, day, noon):
    play(start_daily(guest), ["d"])
    noon.shift(1)
    won = ranked_game(noon, best_line(WINNABLE), 1, player=account)
    client = signed_in(guest)
    assert "unranked" not in submit(client, client.get("/accounts/login/"), "wrong").text
    asked = submit(client, client.get("/accounts/login/"))
    assert (
        "the account’s game (4 cards left) would be unranked, "
        "and the game played here (unfinished) would count."
    ) in asked.text
    assert (get_user(client), Board(day.date).entry_of(won).rank) == (guest, 1)

    next_day(noon)
    for player in (guest, account):
        ranked_game(noon, ["finish"], 1, player=player)
    asked_again = submit(client, asked)
    assert (asked_again.text.count("would be unranked"), get_user(client)) == (2, guest)
    assert "two games of 2 days" in submit(client, asked_again).text
    assert (get_user(client), Board(day.date).count_rows()) == (account, 0)


def test_a_name_taken_from_the_guest_is_barred_to_the_account(guest, account):
    Player.objects.filter(pk=guest.pk).update(barred_names="Rude")
    client = merge(guest)
    assert "A moderator removed that" in client.post("/accounts/", {"name": "Rude"}).text
    assert client.get("/accounts/data.json").json()["barred_names"] == ["Rude"]


def test_a_game_set_aside_while_open_can_end_but_never_ranks(guest, account, day, noon):
    play(start_daily(account), ["d"])
    noon.shift(1)
    later = load(start_daily(guest)).game  # as a socket holds it, with the guest as its player
    merge(guest)
    play(later, best_line(WINNABLE))
    verify()
    assert (Board(day.date).count_rows(), Review.objects.get().player) == (0, account)


def test_a_wrong_password_or_a_bots_session_merges_nothing(guest, account):
    start_daily(guest)
    signed_in(guest).post("/accounts/login/", {"login": "Ann", "password": "wrong"})
    merge(bot := new_player(is_guest=True, is_bot=True))
    assert (Game.objects.get().player, Player.objects.contains(bot)) == (guest, True)


@pytest.mark.django_db(transaction=True)
def test_a_finish_that_waits_for_a_merge_is_stored_and_reviewed_for_the_account(guest, account):
    step = load(start_practice(guest, STANDARD)).play(Closing.FINISH, timezone.now())

    def finish():
        with closing(connection):
            return store([step])

    with ThreadPoolExecutor(1) as thread, transaction.atomic():
        merging.merge(guest, account)
        stored = thread.submit(finish)
        if connection.vendor == "postgresql":  # on SQLite it can't even begin before the commit
            eventually(lambda: select("SELECT 1 FROM pg_locks WHERE NOT granted"))
    assert (stored.result(), Review.objects.get().player) == ([True], account)
