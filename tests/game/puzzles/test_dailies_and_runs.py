from datetime import timedelta

import pytest

from acesup_site.player_data.merging import merge
from game.deals import calendar
from game.puzzles.attempts import NoneLeftError, start_next, start_puzzle
from game.puzzles.dailies import dailies_of, ensure_dailies
from game.puzzles.models import Puzzle
from game.puzzles.outcomes import note_help
from game.puzzles.runs import best_run, continue_run
from tests.support.games import new_player, signed_in
from tests.support.solving import MISS, act, add_puzzle, solve


@pytest.fixture(autouse=True)
def ladder(db, noon):
    for rating in range(900, 2000, 100):
        add_puzzle(rating)


def todays():
    ensure_dailies(calendar.today())
    return [each.puzzle for each in dailies_of(None, calendar.today())]


def test_everyone_gets_the_same_three_from_easy_to_hard(client, player, noon):
    url = client.post("/puzzles/daily/").url
    assert url == signed_in(new_player()).post("/puzzles/daily/").url
    easy, medium, hard = first = todays()
    assert (url, easy.rating < medium.rating < hard.rating) == (easy.get_absolute_url(), True)
    noon.shift(timedelta(days=1))
    assert len({*todays(), *first}) == 6


def test_a_daily_is_one_that_nobody_has_seen_and_is_no_ones_next(player):
    seen = start_puzzle(player, Puzzle.objects.get(rating=1000)).puzzle
    assert seen not in todays()
    Puzzle.objects.filter(daily_date=None).update(retired=True)
    with pytest.raises(NoneLeftError):
        start_next(player)


def test_the_share_text_comes_once_all_three_are_decided(client, player):
    one, two, three = (start_puzzle(player, puzzle) for puzzle in todays())
    solve(one)
    act(two, MISS)
    assert client.post("/puzzles/daily/").url == three.get_absolute_url()
    assert client.get("/puzzles/").context["share_text"] == ""
    note_help(three.game, is_solution=False)
    solve(start_puzzle(player, two.puzzle))  # a replay mends nothing
    assert client.post("/puzzles/daily/").url == "/puzzles/#daily"
    assert client.get("/puzzles/").context["share_text"] == (
        "Aces Up puzzles, 14 May 2031\n🟩🟥🟨 1/3\nhttp://testserver/puzzles/"
    )


def test_a_daily_puzzle_solved_after_midnight_is_rated_but_not_todays(client, player, noon):
    attempt = start_puzzle(player, todays()[0])
    noon.shift(timedelta(days=1))
    assert solve(attempt).change > 0
    assert [each.outcome for each in client.get("/puzzles/").context["dailies"]] == [""] * 3
    assert "Daily puzzle" not in client.get(attempt.get_absolute_url()).text


def test_a_run_gets_harder_until_the_first_miss_and_keeps_its_best(player):
    solved = [solve(continue_run(player)) for _ in range(3)]
    last = continue_run(player)
    assert continue_run(player) == last
    ratings = [each.puzzle_rating for each in (*solved, last)]
    assert ratings == sorted(set(ratings))
    act(last, [*MISS, "u"])
    solve(last)  # too late
    again = solve(continue_run(player))
    assert (again.run != last.run, again.run.solved, best_run(player.pk)) == (True, 1, 3)


def test_a_run_has_no_help_until_it_ends(client, player):
    attempt = continue_run(player)
    url, json = f"/api/v1/games/{attempt.game.public_id}/puzzle-help", "application/json"
    assert client.post(url, {"kind": "hint", "version": 0}, json).status_code == 403
    act(attempt, [*MISS, "u"])
    assert client.post(url, {"kind": "hint", "version": 4}, json).status_code == 200


def test_a_run_outlives_a_retired_puzzle_and_ends_at_the_hardest(client, player):
    retired = continue_run(player)
    Puzzle.objects.filter(rating__lt=1900).update(retired=True)
    assert solve(continue_run(player)).run == retired.run
    assert "Your run is complete" in client.post("/puzzles/run/", follow=True).text
    assert list(player.puzzle_runs.values_list("solved", "ended")) == [(1, True)]


def test_a_miss_at_a_retired_puzzle_does_not_end_the_run(player):
    retired = continue_run(player)
    Puzzle.objects.filter(pk=retired.puzzle_id).update(retired=True)
    current = continue_run(player)
    act(retired, MISS)
    assert solve(current).run.solved == 1


def test_a_run_ends_if_a_guest_who_missed_its_puzzle_signs_in(player):
    waiting, guest = continue_run(player), new_player(is_guest=True)
    act(start_puzzle(guest, waiting.puzzle), MISS)
    merge(guest, player)
    assert player.puzzle_runs.get().ended


def test_a_game_that_is_full_is_replaced_so_that_its_run_can_go_on(player, monkeypatch):
    monkeypatch.setattr("game.puzzles.attempts.MOST_ACTIONS", 2)
    act(full := continue_run(player), ["x4", "u"])
    again = continue_run(player)
    assert (again.pk, again.game_id != full.game_id) == (full.pk, True)


def test_yesterdays_next_button_starts_none_of_todays(client, player, noon):
    yesterday = calendar.today()
    noon.shift(timedelta(days=1))
    page = client.post("/puzzles/daily/", {"day": yesterday}, follow=True)
    assert ("A new day has begun" in page.text, player.attempts.count()) == (True, 0)
