from datetime import timedelta

import pytest
from django.test import Client

from game.bot import Expert, View, hint
from game.coach import advice
from game.coach.models import Advice
from game.coach.tasks import advise
from game.engine import STANDARD, parse_start
from game.play.logs import load
from game.play.new_games import start_daily, start_practice
from game.solver import Budget, solve
from tests.support.decks import WINNABLE, best_line, losing_line
from tests.support.games import new_player, play

KINDS = ["hint", "can-win", "watch"]


def ask(client, game, kind, **more):
    route = f"/api/v1/games/{game.public_id}/advice"
    return client.post(route, {"kind": kind, **more}, "application/json")


def again(client, game, reply):
    return client.get(f"/api/v1/games/{game.public_id}/advice/{reply.json()['id']}").json()


def test_a_hint_is_the_experts_move_at_once_and_is_recorded(client, game, queued):
    position = play(game, ["x4", "d"]).history.position
    expected = hint(View.of(position, STANDARD))
    answer = ask(client, game, "hint", version=2).json()["answer"]
    assert answer == {"move": str(expected.action), "reason": expected.reason}
    assert list(game.advice.values_list("kind", "bot", "version")) == [("hint", "expert", 2)]
    assert (queued, load(game).version) == ([], 2)


def test_the_solver_answers_in_a_worker_about_the_version_that_was_asked(
    client, game, queued, eager_tasks
):
    first = ask(client, game, "can-win")
    position = play(game, ["d"] * 6).history.position
    second = ask(client, game, "can-win")
    assert (first.json()["status"], queued) == ("waiting", [("coach.advise",)] * 2)
    advise.delay()
    assert again(client, game, first)["answer"] == {
        "can_win": True,
        "cards_left": 4,
        "undos_to_win": 0,
    }
    answer = again(client, game, second)["answer"]
    assert (answer["can_win"], answer["cards_left"]) == (
        False,
        solve(position, STANDARD).cards_left,
    )
    play(game, ["u"] * answer["undos_to_win"])
    assert solve(load(game).history.position, STANDARD).cards_left == 4


@pytest.mark.parametrize("bot", ["expert", "casual", "oracle"])
def test_a_watched_bots_moves_play_to_an_ending(client, game, bot, eager_tasks):
    reply = ask(client, game, "watch", bot=bot)
    advise.delay()
    answer = again(client, game, reply)["answer"]
    ended = play(game, answer["moves"])
    scores = {"oracle": 4, "expert": Expert().play(parse_start(WINNABLE), STANDARD).cards_left}
    assert ended.best.cards_left == scores.get(bot, ended.history.cards_left)
    assert answer["sees_stock"] == (bot == "oracle")


@pytest.mark.parametrize("kind", KINDS)
def test_a_ranked_game_gets_no_advice(client, player, day, kind):
    game = start_daily(player)
    assert ask(client, game, kind).status_code == 403
    assert "Hint" not in client.get(game.get_absolute_url()).text
    assert not Advice.objects.exists()


def test_advice_is_for_the_games_own_player_with_the_csrf_token(client, game):
    reply, stranger, forger = ask(client, game, "hint"), Client(), Client(enforce_csrf_checks=True)
    stranger.force_login(other := new_player())
    forger.force_login(game.player)
    assert ask(stranger, game, "hint").status_code == 404
    assert "no such" in again(stranger, game, reply)["detail"]
    assert "no such" in again(stranger, start_practice(other, STANDARD), reply)["detail"]
    assert ask(forger, game, "hint").status_code == 403


def test_a_stuck_player_can_ask_how_far_to_undo(client, game):
    play(game, losing_line(WINNABLE))
    reply = ask(client, game, "can-win")
    assert advice.answer_one()
    assert again(client, game, reply)["answer"]["undos_to_win"] > 0
    assert ask(client, game, "hint").status_code == 409


def test_bad_questions_name_their_cause(client, game):
    assert "kind" in ask(client, game, "cheat").json()["detail"]
    assert "Only watch" in ask(client, game, "hint", bot="oracle").json()["detail"]
    assert "moved on" in ask(client, game, "hint", version=3).json()["detail"]
    assert client.get(f"/api/v1/games/{game.public_id}/advice/{10**30}").status_code == 404
    play(game, best_line(WINNABLE))
    assert "has ended" in ask(client, game, "hint").json()["detail"]
    assert not Advice.objects.exists()


def test_the_limit_is_per_player_across_games_and_passes(client, game, noon, monkeypatch):
    monkeypatch.setattr(advice, "MOST_A_MINUTE", 22)
    for _ in range(20):
        assert ask(client, start_practice(game.player, STANDARD), "can-win").status_code == 200
        noon.shift(timedelta(seconds=1))
    refused = ask(client, game, "watch", bot="oracle")
    assert (refused.status_code, refused["Retry-After"]) == (429, "40")
    assert [ask(client, game, "hint").status_code for _ in range(3)] == [200, 200, 429]

    other = Client()
    other.force_login(player := new_player())
    assert ask(other, start_practice(player, STANDARD), "can-win").status_code == 200
    noon.shift(timedelta(seconds=40))
    assert ask(client, game, "can-win").status_code == 200


@pytest.mark.parametrize(("status", "seconds"), [("waiting", 7), ("working", 28)])
def test_when_no_worker_answers_it_says_so(client, game, noon, status, seconds):
    reply = ask(client, game, "can-win")
    Advice.objects.update(status=status)
    noon.shift(timedelta(seconds=seconds - 2))
    assert again(client, game, reply)["status"] == "waiting"
    noon.shift(timedelta(seconds=2))
    assert "No worker answered" in again(client, game, reply)["message"]
    assert not advice.answer_one()  # nobody is waiting for it any more


def test_past_the_solvers_budget_there_is_no_guess(client, game, monkeypatch):
    monkeypatch.setattr(advice, "BUDGET", Budget(megabytes=0.01))
    reply = ask(client, game, "can-win")
    assert advice.answer_one()
    told = again(client, game, reply)
    assert (told["status"], told["answer"]) == ("unproved", None)


def test_staff_can_read_the_record(client, admin_client, game):
    ask(client, game, "hint")
    for page in ("", f"{Advice.objects.get().pk}/change/"):
        assert game.player.name in admin_client.get(f"/admin/coach/advice/{page}").text
