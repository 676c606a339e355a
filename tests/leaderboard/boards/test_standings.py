from datetime import date, timedelta

import pytest

from game.play.new_games import start_daily
from leaderboard.boards.periods import Period
from leaderboard.boards.points import points_for
from leaderboard.boards.streaks import streaks_of
from tests.support.decks import WINNABLE, best_line
from tests.support.games import new_player, next_day, play, ranked_game, signed_in

WIN = best_line(WINNABLE)


@pytest.mark.parametrize(
    ("cards_left", "best", "peeked", "points"),
    [(4, 4, False, 25), (4, 4, True, 15), (7, 4, False, 19), (8, 8, False, 25), (14, 4, False, 5)],
)
def test_points_are_as_stated(cards_left, best, peeked, points):
    assert points_for(cards_left, best, peeked) == points


def test_a_week_runs_from_monday_even_across_new_year():
    week = Period.holding(date(2033, 1, 1), "week")
    assert (week.key, week.first, week.last) == ("2032-W53", date(2032, 12, 27), date(2033, 1, 2))
    assert Period.parse(week.key) == week


def test_each_period_adds_up_its_own_days(client, day, noon):
    regular, star = new_player("Regular"), new_player("Star")
    ranked_game(noon, WIN, 1, player=star)  # on Wednesday 14 May
    for days in (0, 5, 1, 12):
        if days:
            next_day(noon, days)
        ranked_game(noon, ["finish"], 1, player=regular)

    def points(period):
        entries = client.get(f"/api/v1/standings/{period}").json()["entries"]
        page = client.get(f"/standings/{period}/").text
        assert page.partition("<main>")[2].count("<bdi>") == len(entries)
        return [(entry["name"], entry["points"], entry["wins"]) for entry in entries]

    assert points("all") == [("Star", 25, 1), ("Regular", 20, 0)]
    assert points("2031-05") == [("Star", 25, 1), ("Regular", 15, 0)]
    assert points("2031-W21") == [("Regular", 10, 0)]
    assert points("month") == points("week") == [("Regular", 5, 0)]
    assert "You are ranked 2." in signed_in(regular).get("/standings/all/").text


@pytest.mark.parametrize(
    ("period", "query", "cause"),
    [
        ("year", {}, "not a period"),
        ("2031-13", {}, "not a period"),
        ("2031-W60", {}, "not a period"),
        ("9999-12", {}, "not a period"),
        ("2031-06", {}, "come yet"),
        ("2031-W19", {}, "before the first"),
        ("week", {"page": 2}, "no such page"),
        ("week", {"page": "x"}, "page"),
        ("week", {"league": "x"}, "no such league"),
    ],
)
def test_a_bad_period_or_page_is_explained(client, day, period, query, cause):
    for path in (f"/api/v1/standings/{period}", f"/standings/{period}/"):
        reply = client.get(path, query)
        assert (reply.status_code in (404, 422), cause in reply.text) == (True, True)


def test_any_finished_daily_keeps_a_streak_and_no_worker_is_needed(day, noon):
    player = new_player()
    play(start_daily(player), ["finish"])
    assert streaks_of(player.pk) == (1, 1)
    next_day(noon)
    start_daily(player)  # and left open
    assert streaks_of(player.pk) == (1, 1)
    next_day(noon)
    assert streaks_of(player.pk) == (2, 2)
    play(start_daily(player), WIN)
    next_day(noon)
    assert streaks_of(player.pk) == (3, 3)
    next_day(noon)
    assert streaks_of(player.pk) == (0, 3)
    play(start_daily(player), ["finish"])
    assert streaks_of(player.pk) == (1, 3)


def test_a_game_that_ends_after_midnight_belongs_to_the_day_it_began(day, noon):
    game = start_daily(new_player())
    noon.move_to(game.closes_at - timedelta(minutes=1))
    play(game, ["finish"])
    assert [
        each["date"] for each in signed_in(game.player).get("/api/v1/players/me").json()["days"]
    ] == [str(day.date)]


def test_a_profile_sums_up_the_dailies(client, day, noon):
    player = new_player("<i>Ann</i>")
    for line, seconds in [(WIN, 90), (["x4", "finish"], 5), (["d", "u", *WIN], 70)]:
        ranked_game(noon, line, seconds, player=player)
        next_day(noon)
    profile = client.get(f"/api/v1/players/{player.pk}").json()
    figures = ["games", "wins", "average_cards_left", "current_streak", "longest_streak"]
    assert [profile[name] for name in figures] == [3, 2, 19.7, 3, 3]
    best = [(each["time_ms"], each["peeked"]) for each in profile["best_times"]]
    assert best == [(70_000, True), (90_000, False)]

    page = client.get(f"/players/{player.pk}/").text
    assert ("<i>" in page, page.count("<small>Won"), page.count("<small>51 left")) == (False, 2, 1)
    for path in (f"/players/{new_player().pk}/", f"/players/{10**30}/", "/api/v1/players/me"):
        assert client.get(path).status_code == 404
    assert client.get(f"/players/{player.pk}/", {"month": "2031-W20"}).status_code == 404
