from datetime import timedelta

from django.contrib.sessions.models import Session

from acesup_site.operations import cleaning
from acesup_site.operations.tasks import clean
from game.engine import STANDARD
from game.play.models import Game, LogEntry
from game.play.new_games import start_past_daily, start_practice
from game.players.models import Player
from leaderboard.boards.daily import Board
from leaderboard.leagues import membership
from tests.support.games import new_account, new_player, play, ranked_game, signed_in


def test_only_what_is_old_and_counts_for_nothing_is_cleared(day, noon, eager_tasks):
    guests = {name: new_player(name, is_guest=True) for name in ("idle", "ranked", "back", "mate")}
    account = new_account("account")
    for player in [account, *guests.values()]:
        play(start_practice(player, STANDARD), ["d", "finish"])
    from_archive = start_past_daily(new_player("archivist", is_guest=True), day)
    daily = ranked_game(noon, ["finish"], 1, player=guests["ranked"])
    membership.create(guests["mate"], "A league")
    signed_in(account)

    noon.shift(timedelta(days=89))
    clean.delay()
    assert (Game.objects.count(), Player.objects.count(), Session.objects.count()) == (7, 6, 1)

    noon.shift(timedelta(days=300))
    recent = start_practice(guests["back"], STANDARD)
    signed_in(guests["back"])
    new_player("new", is_guest=True)
    clean.delay()
    assert set(Game.objects.all()) == {from_archive, daily, recent}
    assert {each.name for each in Player.objects.all()} == {
        "account",
        "archivist",
        "ranked",
        "back",
        "mate",
        "new",
    }
    assert (LogEntry.objects.count(), Session.objects.count()) == (1, 1)
    assert Board(day).count_people() == 1


def test_long_games_are_cleared_fewer_at_a_time(db, noon, monkeypatch):
    for _ in range(4):
        play(start_practice(new_player(), STANDARD), ["d", "u"])
    noon.shift(timedelta(days=91))
    for most_entries, left in [(5, 2), (1, 1)]:
        monkeypatch.setattr(cleaning, "_MOST_ENTRIES", most_entries)
        assert (cleaning.delete_batch(), Game.objects.count()) == (True, left)


def test_practice_can_be_kept_for_ever(db, noon, eager_tasks, settings):
    settings.KEEP_PRACTICE_DAYS = 0
    start_practice(new_player(is_guest=True), STANDARD)
    noon.shift(timedelta(days=9999))
    clean.delay()
    assert Game.objects.exists()
