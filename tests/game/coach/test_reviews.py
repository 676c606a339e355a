from datetime import timedelta

import pytest
from django.test import Client

from game.bot import Expert
from game.coach import reviews
from game.coach.models import Review
from game.coach.tasks import review as make_reviews
from game.engine import STANDARD, parse_start
from game.play.logs import load
from game.play.models import Game, LogEntry
from game.play.new_games import start_daily, start_practice
from game.play.tasks import close_overdue
from tests.support.decks import WINNABLE, best_line, losing_line
from tests.support.games import new_player, play

pytestmark = pytest.mark.usefixtures("eager_tasks")


def report(client, game):
    return client.get(f"/api/v1/games/{game.public_id}/review").json()


def page(client, game):
    return client.get(f"/games/{game.public_id}/review/")


def retry(client, game, **point):
    return client.post(f"/api/v1/games/{game.public_id}/retry", point, "application/json")


def reviewed(game, actions):
    play(game, actions)
    make_reviews.delay()
    return game


def test_a_game_is_reviewed_once_won_or_closed_but_not_while_stuck(
    client, game, queued, django_capture_on_commit_callbacks
):
    lost = losing_line(WINNABLE)
    reviewed(game, lost)
    assert (report(client, game)["status"], Review.objects.count()) == ("unfinished", 0)
    with django_capture_on_commit_callbacks(execute=True):
        play(game, ["u"] * len(lost) + list(best_line(WINNABLE)))
    assert queued == [("coach.review",)]
    reviewed(game, ["u", "finish"])

    found = report(client, game)
    expert = Expert().play(parse_start(WINNABLE), STANDARD).cards_left
    scores = [found[f"{whose}cards_left"] for whose in ("", "expert_", "best_")]
    assert (scores, found["turning_round"], found["moves"]["better"]) == ([4, expert, 4], None, [])
    assert [frame["move"] for frame in found["moves"]["played"]] == [*best_line(WINNABLE), None]
    assert "You won" in page(client, game).text


def test_it_is_of_the_ending_that_counts_not_of_what_came_after(client, game):
    lost = losing_line(WINNABLE)
    stuck = play(game, lost).history
    found = report(client, reviewed(game, ["u"] * 8 + ["finish"]))
    moves, turn = found["moves"], found["moves"]["turning_point"]
    assert found["cards_left"] == stuck.cards_left == moves["reachable"][-1]
    assert [frame["move"] for frame in moves["played"]] == [*lost, None]
    assert moves["reachable"][turn["step"]] == 4 < moves["reachable"][turn["step"] + 1]
    assert moves["played"][turn["step"]]["round"] == found["turning_round"]
    assert (turn["verdict"], turn["explanation"][:24]) == ("mistake", "At that point you dealt.")
    assert sorted(sum(moves["better"][-1]["columns"], [])) == ["AC", "AD", "AH", "AS"]  # noqa: RUF017
    assert f"A mistake in round {found['turning_round']}" in page(client, game).text


def test_an_open_daily_shows_the_numbers_and_the_round_but_no_moves(client, player, day, noon):
    game = reviewed(start_daily(player), [*losing_line(WINNABLE), "finish"])
    while_open = report(client, game)
    assert (while_open["best_cards_left"], while_open["moves"]) == (4, None)
    # "Your mistakes" are judged without the stock, so their link gives nothing of it away.
    text = page(client, game).text.replace('#mistakes">Your mistakes', "")
    assert f"It turned in round {while_open['turning_round']}" in text
    assert [word for word in ("you dealt", "mistake", "luck", 'id="moves"') if word in text] == []
    assert retry(client, game, step=0).status_code == 403
    assert client.post(f"/games/{game.public_id}/review/", {"step": 0}).status_code == 403

    noon.move_to(game.closes_at)
    assert f"{game.public_id}/review/" in client.get("/").text
    after = report(client, game)
    assert after["moves"]["better"]
    assert {**after, "moves": None} == while_open
    assert not Game.objects.get(public_id=retry(client, game, step=0).json()["id"]).is_on_board


def test_a_daily_left_unfinished_is_reviewed_when_it_closes(client, player, day, noon):
    game = start_daily(player)
    noon.move_to(game.closes_at)
    close_overdue()
    make_reviews.delay()
    assert Review.objects.get().verdict == "stopped"
    assert "You stopped in round 1" in page(client, game).text


@pytest.mark.parametrize(("line", "step"), [("played", 0), ("played", 3), ("better", 20)])
def test_retry_from_here_is_a_practice_game_at_that_frame(client, game, line, step):
    reviewed(game, [*losing_line(WINNABLE), "finish"])
    frame = report(client, game)["moves"][line][step]
    links = retry(client, game, line=line, step=step).json()
    progress = load(Game.objects.get(public_id=links["id"]))
    table = [list(map(str, column)) for column in progress.history.position.columns]
    assert (table, progress.version, progress.closed) == (frame["columns"], step, False)
    text = page(client, reviewed(progress.game, ["finish"])).text
    assert f"a retry, from move {step} of {'the better' if line == 'better' else 'your'}" in text


def test_a_bad_retry_says_why(client, game):
    assert "no review yet" in retry(client, game, step=0).json()["detail"]
    last = len(losing_line(WINNABLE))
    reviewed(game, [*losing_line(WINNABLE), "finish"])
    for step in (-1, last + 1):
        assert f"from 0 to {last}" in retry(client, game, step=step).json()["detail"]
    assert "over there" in retry(client, game, step=last).json()["detail"]
    assert "from 0 to" in client.post(f"/games/{game.public_id}/review/", {"step": "²"}).text
    assert Game.objects.count() == 1


def test_a_review_is_for_its_player_alone(game):
    reviewed(game, ["finish"])
    stranger = Client()
    stranger.force_login(new_player())
    for client in (stranger, Client()):
        assert "no such game" in report(client, game)["detail"]
        assert page(client, game).status_code == retry(client, game, step=0).status_code == 404


def test_when_no_worker_answers_it_says_so_and_the_review_follows(client, game, noon):
    play(game, ["finish"])
    assert report(client, game)["status"] == "waiting"
    noon.shift(timedelta(seconds=7))
    assert "No worker has answered" in page(client, game).text
    make_reviews.delay()
    assert report(client, game)["status"] == "ready"


def test_a_review_whose_worker_died_is_made_by_another(client, game, noon):
    play(game, ["finish"])
    Review.objects.update(begun_at=game.started_at)
    reviews.make_some()
    assert report(client, game)["status"] == "waiting"
    noon.shift(timedelta(minutes=3))
    reviews.make_some()
    assert report(client, game)["status"] == "ready"


def test_a_review_that_keeps_crashing_is_given_up(client, game, noon, monkeypatch):
    monkeypatch.setattr(reviews, "analyse", None)
    play(game, ["finish"])
    for _ in range(3):
        with pytest.raises(TypeError):
            reviews.make_some()
        noon.shift(timedelta(minutes=3))
    reviews.make_some()
    assert report(client, game)["status"] == "failed"


def test_only_help_that_was_given_is_listed(client, game):
    for question in ({"kind": "hint"}, {"kind": "watch", "bot": "oracle"}):
        client.post(f"/api/v1/games/{game.public_id}/advice", question, "application/json")
    text = page(client, reviewed(game, ["finish"])).text
    assert ("1 hint" in text, "oracle" in text) == (True, False)


def test_a_wanted_review_goes_first_and_no_player_hogs_the_worker(
    client, player, noon, monkeypatch
):
    monkeypatch.setattr(reviews, "MOST_A_MINUTE", 2)
    games = [start_practice(who, STANDARD) for who in [player] * 4 + [new_player()]]
    for game in games:
        play(game, ["finish"])
    report(client, games[3])
    make_reviews.delay()
    made = Review.objects.filter(status="ready").order_by("game_id")
    assert [review.game for review in made] == [games[0], games[3], games[4]]
    assert "2 reviews a minute" in report(client, games[1])["message"]
    noon.shift(timedelta(minutes=1))
    make_reviews.delay()
    assert made.all().count() == 5


def test_a_damaged_log_fails_its_own_review_only(client, game):
    play(game, ["d", "finish"])
    LogEntry.objects.filter(number=1).update(action="m12")
    other = reviewed(start_practice(game.player, STANDARD), ["finish"])
    assert [report(client, each)["status"] for each in (game, other)] == ["failed", "ready"]
