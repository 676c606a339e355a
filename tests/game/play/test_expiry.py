"""A game belongs to the day it began, and closes 15 minutes after that day."""

from datetime import timedelta

import pytest
from channels.db import database_sync_to_async as in_thread

from game.engine import STANDARD
from game.play import tasks
from game.play.logs import load
from game.play.models import Ending, Game, LogEntry
from game.play.new_games import start_daily, start_practice
from game.play.tasks import close_overdue
from leaderboard.boards.daily import Board
from leaderboard.tasks import verify
from tests.support.decks import WINNABLE, best_line, losing_line
from tests.support.games import new_player, play

UNTIL_CLOSE = timedelta(hours=12, minutes=15)


def test_a_game_begun_at_2359_counts_for_its_own_day(client, day, noon):
    noon.shift(timedelta(hours=11, minutes=59))
    client.post("/play/")
    game = Game.objects.get()
    noon.shift(timedelta(minutes=10))
    assert game.get_absolute_url() in client.get("/").text

    play(game, best_line(WINNABLE))
    verify()
    [entry] = client.get(f"/api/v1/days/{day.date}/leaderboard").json()["entries"]
    assert (entry["cards_left"], entry["time_ms"]) == (4, 600_000)
    assert client.get("/api/v1/days/today/leaderboard").json()["entries"] == []
    assert start_daily(game.player).day.date == day.date + timedelta(days=1)


def test_a_game_that_never_ended_is_scored_as_it_stands(day, noon):
    game = start_daily(new_player())
    practice = start_practice(game.player, STANDARD)
    noon.shift(timedelta(seconds=30))
    play(game, ["x4"])
    noon.move_to(game.closes_at - timedelta(milliseconds=1))
    close_overdue()
    assert not load(game).closed

    noon.move_to(game.closes_at)
    for _ in range(2):
        close_overdue()
        verify()
    assert [(e.cards_left, e.time_ms) for e in Board(day.date).entries(0, 9)] == [(51, 30_000)]
    assert (load(game).closed, load(practice).closed, Ending.objects.count()) == (True, False, 1)


def test_a_game_that_did_end_keeps_that_ending(day, noon):
    game = start_daily(new_player())
    play(game, [*losing_line(WINNABLE), "u"])
    noon.shift(UNTIL_CLOSE)
    close_overdue()
    assert load(game).closed
    assert Ending.objects.get().kind == "stuck"


def test_neither_a_damaged_log_nor_a_crowd_keeps_games_open(day, noon, eager_tasks, monkeypatch):
    monkeypatch.setattr(tasks, "_BATCH", 2)
    games = [start_daily(new_player()) for _ in range(5)]
    LogEntry.objects.create(game=games[0], number=1, action="x2", at_ms=0)
    noon.shift(UNTIL_CLOSE)
    close_overdue()
    assert not Game.objects.filter(closed=False).exists()
    assert Ending.objects.count() == 4


async def test_a_late_move_closes_the_game_without_any_worker(game, connect, noon):
    socket = await connect(game)
    noon.shift(UNTIL_CLOSE)
    assert (await socket.act("x4"))["code"] == "stale"
    state = await socket.next()
    assert (state["status"], state["last"], state["cards_left"]) == ("closed", "expire", 52)


@pytest.mark.parametrize("already_open", [True, False])
async def test_a_tab_learns_that_its_day_is_over(game, connect, noon, already_open):
    socket = await connect(game) if already_open else None
    noon.shift(UNTIL_CLOSE)
    if already_open:
        await in_thread(close_overdue)()
        await socket.next()
    assert (socket or await connect(game)).state["status"] == "closed"


def test_the_clock_never_runs_back(day, noon):
    game = start_daily(new_player())
    noon.shift(timedelta(seconds=10))
    play(game, ["d"])
    noon.shift(timedelta(seconds=-60))
    assert play(game, ["d"]).at_ms == 10_000
