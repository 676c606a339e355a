from datetime import timedelta

import pytest

from game.deals.grades import grade
from game.deals.models import Day
from game.engine import ACES_ONLY, format_deck, shuffle
from game.play.models import Ending, Game, LogEntry
from game.play.new_games import start_daily, start_practice
from leaderboard import tasks
from leaderboard.boards.daily import Board, View
from leaderboard.models import Result
from leaderboard.tasks import verify
from leaderboard.verification import results
from tests.support.decks import WINNABLE, best_line, losing_line
from tests.support.games import new_player, pin, play


@pytest.fixture
def game(day, noon):
    """Finished with 51 cards left, three actions and 12.345 seconds in."""
    game = start_daily(new_player())
    noon.shift(timedelta(milliseconds=12_345))
    play(game, ["x4", "d", "finish"])
    return game


def standing(client, game):
    client.force_login(game.player)
    return client.get(f"/api/v1/games/{game.public_id}/result").json()


def test_only_a_verified_result_ranks(client, day, game):
    assert (standing(client, game)["status"], Board(day.date).count_rows()) == ("verifying", 0)
    verify()
    assert standing(client, game)["best"]["peeked"] is False
    assert standing(client, game) == {
        "status": "verified",
        "version": 3,
        "reason": "",
        "reason_code": "",
        "cards_left": 51,
        "time_ms": 12_300,
        "players": 1,
        "streak": 1,
        "accuracy": None,
        "best": {
            "accuracy": None,
            "rank": 1,
            "name": game.player.name,
            "cards_left": 51,
            "time_ms": 12_300,
            "peeked": False,
            "undos": 0,
            "bot": False,
            "owner": None,
            "player": game.player_id,
            "game": str(game.public_id),
        },
    }


def test_running_twice_changes_nothing(game, noon):
    verify()
    before = list(Result.objects.values())
    noon.shift(timedelta(minutes=1))
    verify()
    assert list(Result.objects.values()) == before


def test_of_two_workers_at_once_one_records(game, monkeypatch):
    judge = results.judge

    def judge_while_another_worker_finishes(*args):
        monkeypatch.setattr(results, "judge", judge)
        results.record_results([game])
        return judge(*args)

    monkeypatch.setattr(results, "judge", judge_while_another_worker_finishes)
    verify()
    assert Result.objects.get().is_best


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda: LogEntry.objects.filter(number=1).update(action="x2"), "Action 1 (x2) is illegal"),
        (lambda: LogEntry.objects.filter(number=2).update(action="zz"), "is not an action"),
        (lambda: LogEntry.objects.filter(number=2).delete(), "Action 2 is missing"),
        (lambda: LogEntry.objects.filter(number=3).delete(), "stops before this ending"),
        (lambda: LogEntry.objects.filter(number=2).update(at_ms=1), "runs backwards at action 2"),
        (lambda: LogEntry.objects.filter(number=3).update(at_ms=10**9), "after the game closed"),
        (lambda: Ending.objects.update(cards_left=5), "leaves 51 cards, not 5"),
        (lambda: Ending.objects.update(at_ms=1), "takes 12345 ms, not 1"),
        (lambda: Ending.objects.update(kind="won"), "not won after action 3"),
        (lambda: Game.objects.update(deck=format_deck(shuffle("a"))), "its day's deck"),
        (lambda: Day.objects.update(best=52), "fewer than the proven best of 52"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_log_that_doesnt_replay_is_rejected_with_its_reason(client, day, game, damage, reason):
    damage()
    verify()
    told = standing(client, game)
    assert (told["status"], told["best"], Board(day.date).count_rows()) == ("rejected", None, 0)
    assert reason in told["reason"]
    assert not Ending.objects.get().pending


def test_staff_can_read_a_rejection_but_not_change_it(admin_client, game):
    Ending.objects.update(cards_left=5)
    verify()
    desk, result = "/admin/leaderboard/result/", Result.objects.get()
    assert "leaves 51 cards" in admin_client.get(desk).text
    assert admin_client.get(f"{desk}{result.pk}/change/").status_code == 200
    for route in ("change", "delete"):
        assert admin_client.post(f"{desk}{result.pk}/{route}/", {"post": "y"}).status_code == 403


@pytest.mark.parametrize("each_in_turn", [True, False])
def test_the_best_ending_stands_in_each_view(day, noon, each_in_turn):
    game, lost, won = start_daily(new_player()), losing_line(WINNABLE), best_line(WINNABLE)
    tries = [lost, ["u", lost[-1]], ["u"] * len(lost) + list(won), ["u"] * len(won) + ["finish"]]
    scores = []
    for actions in tries:
        noon.shift(timedelta(seconds=10))
        scores.append(play(game, actions).history.cards_left)
        if each_in_turn:
            verify()
    verify()

    def rows(view):
        return [(e.cards_left, e.time_ms, e.peeked) for e in Board(day.date, view).entries(0, 9)]

    assert Result.objects.filter(status="verified").count() == 4
    assert rows(View.EVERYONE) == [(4, 30_000, True)]
    assert rows(View.NO_PEEKING) == [(scores[0], 10_000, False)]


def test_a_pinned_day_ranks_a_result_as_good_as_its_proven_best(day):
    pinned = pin(day.date, "aces", ACES_ONLY)
    grade(pinned)
    game = start_daily(new_player())
    cards_left = play(game, best_line(pinned.deck, ACES_ONLY)).history.cards_left
    verify()
    assert Day.objects.get().best == cards_left
    assert Result.objects.get().status == "verified"


def test_practice_is_never_ranked(client, day, eager_tasks):
    game = start_practice(new_player(), ACES_ONLY)
    play(game, ["finish"])
    verify()
    assert (standing(client, game)["status"], Result.objects.count()) == ("unranked", 0)


def test_many_games_are_ranked_in_batches_and_a_broken_one_holds_up_no_other(
    day, noon, eager_tasks, monkeypatch
):
    told = {}
    monkeypatch.setattr(tasks, "_BATCH", 3)
    monkeypatch.setattr("game.play.notices.send", told.update)
    games = [start_daily(new_player()) for _ in range(8)]
    for game in games:
        noon.shift(timedelta(seconds=1))
        play(game, ["finish"])
    Game.objects.filter(pk=games[0].pk).update(deck="no deck")
    verify.delay()
    assert Ending.objects.get(pending=True).game == games[0]
    assert [Board(day).entry_of(game).rank for game in games[1:]] == [1, 2, 3, 4, 5, 6, 7]
    assert [told[game.pk]["best"]["game"] for game in games[1:]] == list(map(str, games[1:]))
