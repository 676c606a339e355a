"""Tallies and totals stay equal to a plain count of the results, whatever happens to players."""

import random
from collections import Counter

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test.utils import CaptureQueriesContext

from acesup_site.player_data.merging import merge
from game.deals.models import Day
from game.play.models import Game
from game.players.models import Player
from leaderboard.boards.daily import Board
from leaderboard.boards.periods import Period
from leaderboard.boards.standings import Standings
from leaderboard.models import Result, Sighting, Tally, Total, View
from leaderboard.verification import moderation
from tests.support.decks import WINNABLE, best_line, losing_line
from tests.support.games import new_player, next_day, ranked_game

LINES = [
    ["finish"],
    ["x4", "finish"],
    ["d", "u", "x4", "finish"],
    best_line(WINNABLE),
    [*losing_line(WINNABLE), *["u"] * 12, *best_line(WINNABLE)],
]


def counted_results():
    return Result.objects.filter(
        status="verified", game__set_aside=False, game__player__is_active=True
    ).select_related("game__player")


def plain_board(day, view):
    best = {}
    for result in counted_results().filter(day=day).order_by("-cards_left"):
        if view is not View.NO_PEEKING or not result.peeked:
            best[result.game.player] = (result.cards_left, result.time_ms)
    if view is View.BOTS:
        bots = {player.pk: score for player, score in best.items() if player.is_bot}
        return {pk: 1 + sum(other < own for other in bots.values()) for pk, own in bots.items()}
    people = [score for player, score in best.items() if not player.is_bot]
    return {
        player.pk: None if player.is_bot else 1 + sum(other < score for other in people)
        for player, score in best.items()
    }


def plain_points():
    best = Counter()
    for result in counted_results().filter(game__player__is_bot=False):
        earned = 5 + (result.cards_left == 4) * (10 if result.peeked else 20)
        best[result.game] = max(best[result.game], earned)
    points = Counter()
    for game, earned in best.items():
        points[game.player_id] += earned
    return points


def sums():
    tallies = Tally.objects.exclude(people=0, bots=0)
    places = Result.objects.values_list("pk", "is_best", "is_best_unpeeked", "points")
    return [
        set(rows)
        for rows in (
            tallies.values_list("day", "view", "cards_left", "from_ms", "people", "bots"),
            Total.objects.values_list("player", "period", "points", "days", "wins"),
            places,
        )
    ]


@pytest.mark.parametrize("seed", range(3))
def test_any_history_leaves_the_boards_as_a_plain_count_gives_them(day, noon, seed):
    chance, moderator = random.Random(seed), new_player()
    for _ in range(90):
        players = list(Player.objects.exclude(pk=moderator.pk).order_by("pk"))
        player = chance.choice(players) if len(players) > 7 else new_player(is_guest=True)
        result = Result.objects.filter(game__player=player).order_by("pk").last()
        deed = chance.choice(
            ["play"] * 14 + ["day", "bot", "ban", "rule", "merge", "delete", "drop"]
        )
        if deed == "play" and not player.games.filter(day=day).exists():
            ranked_game(
                noon, chance.choice(LINES), chance.choice([1, 1, 29.9, 30, 31, 700]), player=player
            )
        elif deed == "day":
            day = next_day(noon, chance.choice([1, 6, 20]))
        elif deed in ("bot", "ban"):
            field = {"bot": "is_bot", "ban": "is_active"}[deed]
            setattr(player, field, not getattr(player, field))
            player.save()
        elif deed == "rule" and result:
            if result.status == "verified":
                moderation.disqualify(moderator, result, "A test.")
            else:
                moderation.approve(moderator, result)
        elif deed == "merge" and players and players[0] != player:
            merge(player, players[0])
        elif deed == "delete":
            player.delete()
        elif deed == "drop" and result:
            Game.objects.filter(pk=result.game_id).delete()

    assert counted_results().count() > 5
    for each in Day.objects.all():
        for view in View:
            board, expected = Board(each.date, view), plain_board(each, view)
            rows = [row for start in range(0, 12, 2) for row in board.entries(start, start + 2)]
            assert {row.player: row.rank for row in rows} == expected
            assert board.count_rows() == len(expected)
    standings, points = Standings(Period.parse("all")), plain_points()
    rows = [row for start in range(0, 12, 3) for row in standings.entries(start, start + 3)]
    assert {row.player: row.points for row in rows} == points
    for row in rows:
        assert row.rank == 1 + sum(other > row.points for other in points.values())
        assert standings.entry_of(row.player) == row

    kept = sums()
    Tally.objects.update(people=99)
    Total.objects.all().delete()
    Result.objects.update(is_best=False, points=0)
    call_command("rebuild_boards")
    assert sums() == kept


def test_recording_a_result_writes_no_row_of_another_player(day, noon):
    def others():
        results = Result.objects.exclude(game__player=player)
        return [*results.values(), *Total.objects.exclude(player=player).values()]

    player = new_player()
    for line in LINES:
        ranked_game(noon, line, 9)
    before = others()
    with CaptureQueriesContext(connection) as captured:
        game = ranked_game(noon, best_line(WINNABLE), 1, player=player)
    assert (Board(day.date).entry_of(game).rank, others()) == (1, before)
    updates = [q["sql"] for q in captured if q["sql"].startswith('UPDATE "leaderboard_')]
    assert [sql.rpartition("IN ")[2] for sql in updates] == [f"({game.results.get().pk})"]


def test_a_site_from_before_standings_opens_whole(transactional_db, day, noon):
    for line in LINES:
        ranked_game(noon, line, 45)
    ranked_game(noon, ["finish"], 1, player=new_player(is_bot=True))
    next_day(noon)
    namesakes = [new_player("Ann").pk, new_player("Bea").pk]
    kept = sums()

    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    for app in ("leaderboard", "deals", "players"):
        MigrationExecutor(connection).migrate([(app, "0001_initial")])
    with connection.cursor() as cursor:
        cursor.execute("UPDATE players_player SET name = 'ANN' WHERE name = 'Bea'")
    MigrationExecutor(connection).migrate([("leaderboard", "0004_count_earlier_results")])
    with connection.cursor() as cursor:  # both days have one deck
        cursor.execute(
            "INSERT INTO leaderboard_sighting (player_id, day_id, at)"
            " SELECT %s, id, '2031-05-14 12:00:00' FROM deals_day",
            namesakes[:1],
        )
    MigrationExecutor(connection).migrate(latest)

    assert sums() == kept
    assert [row.rank for row in Board(day.date, View.BOTS).entries(0, 9)] == [1]
    assert Sighting.objects.get().deck == day.deck
    assert [Player.objects.get(pk=pk).name for pk in namesakes] == ["Ann", f"ANN {namesakes[1]}"]
    assert len({each.salt for each in Day.objects.all()}) == 2
