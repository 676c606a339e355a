"""What a crowd shares, and what waits until it has gone."""

import re
from types import SimpleNamespace

import pytest
from django.test import Client

from game.coach import reviews
from game.coach.models import Review
from game.coach.tasks import review
from game.common import pressure
from game.deals.models import Day
from game.deals.tasks import keep_ahead
from game.play.new_games import start_daily
from tests.support.games import new_player, play, ranked_game, signed_in


@pytest.fixture
def seconds(monkeypatch, day):
    """A clock for sharing that stands still, after a second in which a crowd came."""
    clock = SimpleNamespace(now=id(day), monotonic=lambda: clock.now)
    monkeypatch.setattr("game.common.sharing.time", clock)
    monkeypatch.setattr("game.common.sharing.Shared.CROWD", 5)
    for _ in range(5):
        Client().get("/")
        Client().get("/leaderboard/")
    clock.now += 1
    return clock


def test_strangers_share_a_home_page_but_not_a_token(seconds, django_assert_num_queries):
    Client().get("/")
    with django_assert_num_queries(0):
        page = (stranger := Client(enforce_csrf_checks=True)).get("/").text
    form = {"csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)', page)[1]}
    (other := Client(enforce_csrf_checks=True)).get("/")
    assert other.post("/play/", form).status_code == 403
    assert stranger.post("/play/", form).status_code == 302
    assert "Continue" in stranger.get("/").text
    assert "Continue" not in Client().get("/").text


def test_a_shared_page_is_under_a_second_old_and_a_quiet_site_shares_nothing(seconds):
    def shows(title):
        Day.objects.update(title=title)
        return title in Client().get("/").text

    assert (shows("First title"), shows("Second title")) == (True, False)
    seconds.now += 1
    assert (shows("Third title"), shows("Fourth title")) == (True, True)


def test_a_shared_board_has_each_new_result_and_marks_only_the_visitors_row(seconds, noon):
    def board(game):
        return signed_in(game.player).get("/api/v1/days/today/leaderboard").json()

    first = ranked_game(noon, ["finish"], 1)
    assert board(first)["players"] == 1
    second = ranked_game(noon, ["finish"], 2)
    assert [board(each)["me"]["rank"] for each in (second, first)] == [2, 1]
    assert Client().get("/api/v1/days/today/leaderboard").json()["me"] is None


def test_in_a_rush_only_the_work_that_someone_waits_for_is_done(day, eager_tasks):
    unasked, asked = (start_daily(new_player()) for _ in range(2))
    for game in (unasked, asked):
        play(game, ["finish"])
    reviews.request_review(asked)
    pressure.press()
    review()
    keep_ahead()
    assert [each.game for each in Review.objects.filter(status="ready")] == [asked]
    assert Day.objects.count() == 1
