from datetime import timedelta

import pytest

from game.deals import calendar
from game.play.models import Game
from game.play.new_games import start_daily
from game.play.tasks import close_overdue
from leaderboard.models import Result
from leaderboard.tasks import verify
from tests.support.decks import WINNABLE, best_line, losing_line
from tests.support.games import new_player, play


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


def test_tapping_a_day_again_continues_its_game_until_that_is_won_or_finished(client, day, noon):
    def tap():
        return client.post("/practice/", {"day": day.date}).url

    noon.shift(timedelta(days=3))
    first = tap()
    game = Game.objects.get()
    for actions in (["d"], ["u", *losing_line(WINNABLE)], ["u"]):
        play(game, actions)
        assert (tap(), "Continue 14 May" in client.get("/archive/").text) == (first, True)
        assert f'href="{first}">Continue your last game' in client.get("/practice/").text
    play(game, ["finish"])
    assert (second := tap()) != first
    play(Game.objects.latest("id"), best_line(WINNABLE))
    assert "Continue your last game" not in client.get("/practice/").text
    assert tap() not in (first, second)


def test_a_win_with_help_is_not_marked_as_won(client, day, noon, eager_tasks):
    noon.shift(timedelta(days=3))
    game = Game.objects.get(public_id=replay_day(client, day.date).json()["id"])
    question = {"kind": "watch", "bot": "oracle"}
    client.post(f"/api/v1/games/{game.public_id}/advice", question, "application/json")
    play(game, best_line(WINNABLE))
    assert 'aria-label="Play 14 May, played with help"' in client.get("/archive/").text


def test_a_closed_board_says_that_games_left_open_are_being_scored(client, day, noon, eager_tasks):
    play(start_daily(new_player("Late")), ["x4"])
    noon.move_to(calendar.closes_at(day.date))
    for step in (close_overdue, verify):
        assert "being scored" in client.get(f"/leaderboard/{day.date}/").text
        step()
    page = client.get(f"/leaderboard/{day.date}/").text
    assert ("being scored" in page, "Late" in page) == (False, True)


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
