"""What is done to a whole player takes no more queries as their history grows."""

from datetime import timedelta

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.utils import timezone

from acesup_site.player_data.merging import merge
from game.play.models import Game
from game.play.verification import Replay
from game.players import moderation
from game.players.models import Player
from game.races import ranks
from game.races.models import Race, Racer
from leaderboard.verification import sightings
from tests.support.costs import count_queries, watch_calls
from tests.support.decks import WINNABLE
from tests.support.games import new_account, new_player, next_day, ranked_game, signed_in

PLAYERS = "/admin/players/player/"


def win_race(player):
    now = timezone.now()
    race = Race.objects.create(number=1, starts_at=now, ends_at=now, settled=True)
    for cards_left, each in enumerate([player, new_player()], 4):
        game = Game.objects.create(player=each, mode="race", deck=WINNABLE, started_at=now)
        Racer.objects.create(race=race, game=game, verdict="verified", cards_left=cards_left)
    ranks.rank([race.pk])


@pytest.fixture
def players(day, noon):
    """One with a daily and a race, and one with four of each."""
    new, old = new_player(), new_player()
    for playing in ([new, old], [old], [old], [old]):
        for player in playing:
            ranked_game(noon, ["d", "finish"], 1, player=player)
            win_race(player)
        next_day(noon)
    return new, old


def test_the_download(players):
    new, old = (count_queries(signed_in(each).get, "/accounts/data.json") for each in players)
    assert old == new


def test_the_download_keeps_a_past_deck_secret_while_someone_still_plays_it(players):
    new, old = players
    new.games.dailies().update(closed=False, closes_at=timezone.now() + timedelta(hours=1))
    games = signed_in(old).get("/accounts/data.json").json()["games"]
    assert [game["deck"] for game in games if game["day"]] == [None, WINNABLE, WINNABLE, WINNABLE]


def test_the_admins_page_to_delete_them(players, admin_client):
    pages = [f"{PLAYERS}{each.pk}/delete/" for each in players]
    counts = dict(admin_client.get(pages[1]).context["model_count"])
    wanted = {"players": 1, "games": 8, "log entries": 8, "results": 4, "racers": 4}
    assert {name: counts[name] for name in wanted} == wanted
    assert count_queries(admin_client.get, pages[1]) == count_queries(admin_client.get, pages[0])


def test_a_ban(players):
    moderator = new_account("Mod")
    moderation.log(moderator, "So that the content type is cached.", moderator)
    new, old = (count_queries(moderation.ban, moderator, each, "Abuse") for each in players)
    assert old <= new + 1  # the boards take one more for several results than for one
    assert set(Racer.objects.values_list("cards_left", "rank")) == {(4, None), (5, 1)}


def test_deleting_them(players):
    new, old = (count_queries(each.delete) for each in players)
    assert old <= new + 1  # the boards take one more for several results than for one
    assert list(Racer.objects.values_list("rank", "points")) == [(1, 0)] * 5


def test_rivals_who_are_deleted_together_leave_no_gap_in_the_ranks(db):
    win_race(new_player())
    race, last = Race.objects.get(), new_player()
    game = Game.objects.create(player=last, mode="race", deck=WINNABLE, started_at=race.starts_at)
    Racer.objects.create(race=race, game=game, verdict="verified", rank=3)
    Player.objects.exclude(pk=last.pk).delete()
    assert Racer.objects.get().rank == 1


def test_deleting_one_game_of_a_race_ranks_the_rest(db):
    win_race(winner := new_player())
    winner.games.get().delete()
    assert Racer.objects.get().rank == 1


def test_deleting_staff_hands_over_their_history(db):
    queries = []
    for count in (1, 1, 250):
        staff = new_player("Mod")
        for message in ("Banned.", [{"changed": {"fields": ["Name"]}}]):
            LogEntry.objects.log_actions(staff.pk, [staff] * count, CHANGE, message)
        queries.append(count_queries(staff.delete))
    assert queries[2] == queries[1]  # the first also made System
    assert set(LogEntry.objects.values_list("user__name", "change_message")) == {
        ("System", "Banned. (By Mod, since deleted.)"),
        ("System", "Changed Name. (By Mod, since deleted.)"),
    }


def test_a_merge_replays_none_of_the_accounts_own_games(players, day, monkeypatch):
    sightings.record(players[1], [day])
    replays = watch_calls(monkeypatch, Replay, "__init__")
    merge(new_player(is_guest=True), players[1])
    assert replays == []
