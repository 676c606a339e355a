"""On SQLite every move waits for an open transaction, so slow work is done outside one."""

from datetime import timedelta

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher

from acesup_site.planning import deal_warnings
from game import solver
from game.deals import calendar
from game.play.verification import Replay
from game.players.models import Player
from game.players.passwords import hashed_ahead
from game.races import moderation as race_rulings
from game.races import new_races, rooms, starting_lines
from game.races.models import Racer
from game.races.results import settle
from leaderboard.verification import moderation
from tests.support.costs import watch_calls
from tests.support.decks import UNWINNABLE, WINNABLE, best_line
from tests.support.games import PASSWORD, new_account, new_player, pin, play, ranked_game

pytestmark = pytest.mark.django_db(transaction=True)


def test_signing_up_hashes_once_and_before_its_transaction(client, monkeypatch):
    hashes = watch_calls(monkeypatch, MD5PasswordHasher, "encode")
    client.post("/accounts/signup/", {"username": "Ann", "password1": PASSWORD})
    assert hashes == [False]
    assert Player.objects.get(name="Ann").check_password(PASSWORD)


def test_so_does_adding_a_player_in_the_admin(admin_client, monkeypatch):
    hashes = watch_calls(monkeypatch, MD5PasswordHasher, "encode")
    form = {"username": "Ann", "password1": PASSWORD, "password2": PASSWORD}
    admin_client.post("/admin/players/player/add/", form)
    assert hashes == [False]
    assert Player.objects.get(username="Ann").check_password(PASSWORD)


def test_a_ready_hash_is_for_one_player_and_one_password():
    other, first, second = Player(), Player(), Player()
    with hashed_ahead(PASSWORD):
        other.set_password("another")
        first.set_password(PASSWORD)
        second.set_password(PASSWORD)
    assert (other.check_password("another"), second.check_password(PASSWORD)) == (True, True)
    assert first.password != second.password


def test_rulings_on_a_daily_replay_it_first_or_not_at_all(day, noon, monkeypatch):
    moderator, result = new_account("Mod"), ranked_game(noon, best_line(WINNABLE), 1).results.get()
    replays = watch_calls(monkeypatch, Replay, "__init__")
    moderation.disqualify(moderator, result, "Copied")
    assert replays == []
    assert moderation.approve(moderator, result) == "Approved."
    assert "verified" in moderation.reverify(moderator, result)
    assert replays == [False, False]


def test_approving_a_racer_replays_first(noon, monkeypatch):
    moderator, host = new_account("Mod"), new_player()
    new_races.start(rooms.create(host, ["novice"]), host)
    noon.shift(10)
    play(host.games.get(), ["d", "finish"])
    noon.shift(starting_lines.LONGEST)
    settle(Racer.objects.get(bot="").race)
    racer = Racer.objects.get(bot="")
    race_rulings.disqualify(moderator, racer, "Copied")
    replays = watch_calls(monkeypatch, Replay, "__init__")
    assert (race_rulings.approve(moderator, racer), replays) == ("Approved.", [False])


@pytest.mark.parametrize(
    "typed",
    [{"pinned_seed": " a seed "}, {"pasted_deck": UNWINNABLE}, {"rules": "aces-only"}],
    ids=["seed", "deck", "rules"],
)
def test_the_day_form_solves_before_its_transaction(admin_client, monkeypatch, typed):
    day = pin(calendar.today() + timedelta(days=1), "the old seed")
    deal_warnings._quick_best.cache_clear()
    solves = watch_calls(monkeypatch, solver, "solve")
    admin_client.post(f"/admin/deals/day/{day.pk}/change/", {"rules": "standard", **typed})
    assert solves == [False]
