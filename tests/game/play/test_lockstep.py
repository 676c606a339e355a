"""A game in lockstep, without a database: what a player may do, and how their clock runs."""

import pytest
from django.utils import timezone

from game.engine import IllegalActionError, parse_action
from game.play import protocol
from game.play.logs import without_marks
from game.play.models import Game
from game.play.progress import MOST_ACTIONS, Progress
from tests.support.decks import HARD, best_line
from tests.support.showdowns import by_round

ROUNDS = by_round(best_line(HARD))
#: The first round in which the expert does anything.
BUSY = next(number for number, actions in enumerate(ROUNDS) if number and actions)


def opening():
    return Progress.opening(Game(mode="showdown", deck=HARD, started_at=timezone.now()))


def play(step, actions, thought_ms=0):
    for action in actions:
        step = step.play(parse_action(action), timezone.now(), thought_ms)
    return step


def after_rounds(count):
    step = opening()
    for actions in ROUNDS[:count]:
        step = play(step, actions).end_round(0)
    return step


def legal(step):
    return set(map(str, step.legal_actions()))


def test_deal_means_ready_and_shows_no_card():
    ready = play(start := opening(), ["d"])
    assert (ready.history, ready.version, legal(ready)) == (start.history, 1, {"u"})
    assert protocol.state(ready, timezone.now())["last"] == "d"
    with pytest.raises(IllegalActionError, match="You are ready"):
        play(ready, ["d"])
    assert legal(play(ready, ["u"])) == legal(start)


def test_undo_stops_at_the_start_of_the_round():
    start = after_rounds(BUSY)
    back = play(start, [ROUNDS[BUSY][0], "d", "u", "u"])
    assert (back.history.position, "u" in legal(back)) == (start.history.position, False)
    with pytest.raises(IllegalActionError, match="undo stops at the start of the round"):
        play(back, ["u"])


def test_the_clock_is_the_sum_of_each_rounds_time_until_ready():
    first = play(opening(), ["d"], 2000).end_round(9000)
    taken_back = play(play(play(first, ["d"], 1000), ["u"], 4000), ["d"], 5000).end_round(9000)
    never_ready = taken_back.end_round(9000)
    assert [first.at_ms, taken_back.at_ms, never_ready.at_ms] == [2000, 7000, 16_000]


def test_a_win_is_final():
    won = play(after_rounds(len(ROUNDS) - 1), ROUNDS[-1])
    assert (won.best.cards_left, won.is_done) == (4, True)
    with pytest.raises(IllegalActionError, match="won"):
        play(won, ["u"])


def test_a_full_log_doesnt_stop_the_servers_deal():
    full = play(opening(), ["d", "u"] * (MOST_ACTIONS // 2))
    assert (legal(full), full.is_done, full.end_round(0).round) == (set(), False, 2)


def test_no_other_game_has_marks_and_a_replay_shows_none():
    with pytest.raises(IllegalActionError):
        Progress.opening(Game(mode="race", deck=HARD)).replay("ready", 0)
    log = [(1, "ready", 5), (2, "unready", 6), (3, "x1", 7), (4, "ready", 8), (5, "d", 8)]
    assert without_marks(log) == [(1, "x1", 7), (2, "d", 8)]
