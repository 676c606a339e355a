from datetime import timedelta

import pytest

from game.deals import calendar
from game.play.models import Game
from leaderboard.models import Result
from leaderboard.tasks import verify
from tests.support.decks import WINNABLE, best_line
from tests.support.games import play


def replay_day(client, when):
    body = {"mode": "practice", "day": str(when)}
    return client.post("/api/v1/games", body, "application/json")


def test_a_daily_joins_the_archive_only_when_it_has_closed(client, day, noon):
    noon.move_to(calendar.closes_at(day.date) - timedelta(milliseconds=1))
    assert replay_day(client, day.date).status_code == 404
    assert client.post("/practice/", {"day": day.date}).status_code == 404
    assert f'value="{day.date}"' not in client.get("/archive/").text
    assert not Game.objects.exists()

    noon.move_to(calendar.closes_at(day.date))
    assert f'value="{day.date}"' in client.get("/archive/").text
    assert replay_day(client, day.date).status_code == 200


def test_a_past_daily_is_unranked_and_its_best_score_is_marked(client, day, noon, eager_tasks):
    noon.shift(timedelta(days=3))
    for line in (best_line(WINNABLE), ["finish"]):
        client.post("/practice/", {"day": day.date})
        play(Game.objects.latest("id"), line)
    verify()
    assert not Result.objects.exists()
    assert 'aria-label="Play 14 May, won"' in client.get("/archive/2031-05/").text


@pytest.mark.parametrize("month", ["2031-04", "2031-06", "2031-13", "0000-01", "May", "2031-5"])
def test_a_month_outside_the_archive_is_explained(client, day, month):
    reply = client.get(f"/archive/{month}/")
    assert reply.status_code == 404
    assert "The calendar runs from May 2031" in reply.text or "not a month" in reply.text


@pytest.mark.parametrize("when", ["", "yesterday", "2031-02-30", "9999-12-31"])
def test_a_day_that_isnt_one_starts_nothing(client, day, when):
    assert client.post("/practice/", {"day": when}).status_code == 404
    assert replay_day(client, when).status_code in (404, 422)
    assert not Game.objects.exists()
