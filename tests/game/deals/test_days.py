import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from datetime import timedelta

import pytest
from django.db import connection

from game.bot import Expert, known_seeds, level_of
from game.deals import calendar, days, grades, spares
from game.deals.models import Day, DayStartedError, Spare
from game.deals.tasks import keep_ahead
from game.engine import ACES_ONLY, STANDARD, format_deck, parse_deck, parse_start, shuffle
from game.play.new_games import start_daily
from game.players.models import Player
from game.solver import solve
from leaderboard.tasks import verify
from tests.support.decks import WINNABLE
from tests.support.games import new_player, pin, ranked_game, signed_in

pytestmark = pytest.mark.django_db


def test_a_date_gets_one_deal_that_nothing_predicts(noon):
    first = days.ensure_day(calendar.today())
    assert first.deck == format_deck(shuffle(first.seed))
    assert days.ensure_day(calendar.today()).deck == first.deck
    first.delete()
    assert days.ensure_day(calendar.today()).deck != first.deck


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("processes", [1, 4])
def test_first_requests_at_once_make_one_deal(noon, monkeypatch, processes):
    together, searches, search = threading.Barrier(4), [], days.find_seed

    def counted_search(*wanted):
        searches.append(wanted)
        if processes > 1:
            together.wait(60)
        return search(*wanted)

    def request(_):
        together.wait(60)
        try:
            return days.ensure_day(calendar.today()).deck
        finally:
            connection.close()

    monkeypatch.setattr(days, "find_seed", counted_search)
    if processes > 1:
        monkeypatch.setattr(days, "_generating", nullcontext())  # each has its own lock
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(request, range(4))) == {Day.objects.get().deck}
    assert len(searches) == processes


@pytest.mark.usefixtures("short_searches")
def test_the_schedule_keeps_two_weeks_of_winnable_deals_ahead(noon, eager_tasks, monkeypatch):
    monkeypatch.setattr(spares, "WANTED", 1)
    pinned = pin(calendar.today() + timedelta(days=3), "aces", ACES_ONLY)
    keep_ahead.delay()
    rows = list(Day.objects.order_by("date").values())
    assert [day["date"] for day in rows] == [calendar.today() + timedelta(n) for n in range(15)]
    for day in Day.objects.filter(pinned=False):
        assert solve(parse_start(day.deck), STANDARD).cards_left == day.best == 4
        assert level_of(shuffle(day.seed), STANDARD) == day.level
    assert Spare.objects.count() == 9
    assert rows[3]["deck"] == pinned.deck
    assert rows[3]["best"] == solve(parse_start(pinned.deck), ACES_ONLY).cards_left

    keep_ahead.delay()
    assert list(Day.objects.order_by("date").values()) == rows
    noon.shift(timedelta(days=1))
    keep_ahead.delay()
    assert Day.objects.count() == 16


def test_a_deal_cant_be_pinned_over_once_begun(day):
    start_daily(new_player())
    with pytest.raises(DayStartedError):
        pin(day.date, "aces", STANDARD)
    assert Day.objects.get().deck == day.deck


def test_a_player_who_read_the_day_just_before_a_pin_gets_the_pinned_deal(day, monkeypatch):
    pinned = pin(day.date, "aces", STANDARD)
    monkeypatch.setattr(days, "ensure_day", lambda _: day)
    assert start_daily(new_player()).deck == pinned.deck


def test_a_grade_is_not_put_on_a_deal_that_replaced_the_graded_one(day):
    replaced = pin(day.date, "aces", STANDARD)
    pin(day.date, "12345", STANDARD)
    grades.grade(replaced)
    assert not Day.objects.get().graded


@pytest.mark.usefixtures("short_searches")
def test_the_week_ramps_from_easy_on_monday_to_hard_at_the_weekend(noon, client):
    monday = calendar.today() - timedelta(days=calendar.today().weekday())
    levels = [days.ensure_day(monday + timedelta(days=n)).level for n in range(7)]
    assert levels == ["easy", "easy", "medium", "medium", "medium", "hard", "hard"]
    assert "Easy</p>" in client.get(f"/leaderboard/{monday}/").text
    assert client.get(f"/api/v1/days/{monday}/leaderboard").json()["level"] == "easy"
    assert start_daily(new_player()).level == "medium"
    assert "Medium</p>" in signed_in(Player.objects.last()).get("/").text


def test_a_pinned_deal_shows_its_own_level_or_none(noon):
    today = days.ensure_day(calendar.today()).date
    easy = known_seeds(days.Level.EASY, STANDARD)[0]
    for seed, level in [(easy, "easy"), ("aces", "")]:
        assert pin(today, seed, STANDARD).level == ""
        grades.grade(Day.objects.get())
        assert Day.objects.get().level == level


def test_a_game_begun_before_the_grade_gets_its_level_and_then_its_result(noon, queued):
    day = pin(calendar.today(), known_seeds(days.Level.HARD, STANDARD)[0], STANDARD)
    game = ranked_game(noon, ["finish"], 1)
    assert (game.level, game.results.count()) == ("", 0)
    grades.grade(day)
    assert {("leaderboard.verify",), ("play.expert_plays",)} <= set(queued)
    verify()
    game.refresh_from_db()
    assert (game.level, game.results.get().status) == ("hard", "verified")


def test_without_a_compiler_a_day_has_a_secret_deal_that_the_expert_wins(noon, monkeypatch):
    monkeypatch.setattr("game.solver.COMPILED", False)
    monkeypatch.setattr(days, "find_seed", None)
    day = days.ensure_day(calendar.today())
    assert (len(day.seed), day.level, day.best) == (32, "", 4)
    assert Expert().play(parse_start(day.deck), STANDARD).cards_left == 4


@pytest.mark.usefixtures("short_searches")
def test_days_of_the_earlier_levels_are_replaced_unless_begun_or_past(
    noon, eager_tasks, monkeypatch
):
    monkeypatch.setattr(spares, "WANTED", 0)
    monkeypatch.setattr("game.deals.tasks.DAYS_AHEAD", 1)
    old = {"deck": WINNABLE, "level": "hard", "graded": True, "best": 4, "outdated": True}
    past, begun, soon, distant = (
        Day.objects.create(date=calendar.today() + timedelta(n), title="T", started=n == 0, **old)
        for n in (-1, 0, 1, 40)
    )
    keep_ahead.delay()
    for day in (past, begun):
        day.refresh_from_db()
        assert (day.deck, day.level, day.novice_share is None) == (WINNABLE, "hard", False)
    for day in (soon, distant):
        day.refresh_from_db()
        assert (level_of(parse_deck(day.deck), STANDARD), day.title) == ("hard", "T")
        assert not day.outdated


def test_nobody_begins_a_day_of_the_earlier_levels_even_with_no_worker(day):
    Day.objects.update(outdated=True, level="easy")
    assert level_of(parse_deck(start_daily(new_player()).deck), STANDARD) == "easy"
