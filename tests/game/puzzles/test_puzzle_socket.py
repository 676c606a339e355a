import threading

import pytest
from channels.db import database_sync_to_async as in_thread
from django.db import OperationalError

from game.coach.models import Assessment, Review
from game.play.logs import log_of
from game.players.deletion import delete_player
from game.puzzles import outcomes, tables
from game.puzzles.attempts import start_puzzle
from game.puzzles.models import Attempt
from tests.support.games import new_player
from tests.support.solving import MISS, SIGHTED, WIN, act, add_puzzle


@pytest.fixture
def attempt(transactional_db, noon):
    return start_puzzle(new_player(), add_puzzle())


async def play(socket, actions):
    for action in actions:
        reply = await socket.act(action)
    return reply


async def test_the_stock_is_face_up_and_nothing_hints_at_the_answer(attempt, connect):
    other = await in_thread(lambda: start_puzzle(attempt.player, add_puzzle(position=SIGHTED)))()
    assert (await connect(other.game)).state["puzzle"] == {
        "stock": ["AH", "QH", "KC", "TH"],
        "verdict": None,
        "outcome": None,
        "saw_solution": False,
        "rating": None,
        "change": None,
        "themes": None,
        "difficulty": None,
        "run": None,
    }


async def test_a_win_at_the_first_try_is_rated_and_ends_the_puzzle(attempt, connect):
    socket = await connect(attempt.game)
    state = await play(socket, ["x4", "u", *WIN])  # taking back a right action is free
    told = state["puzzle"]
    assert (state["status"], state["legal"], told["outcome"]) == ("won", [], "solved")
    assert (told["themes"], told["difficulty"]) == (["free-an-ace"], 1000)
    assert told["rating"] == 1000 + told["change"] > 1000
    assert (await socket.act("u"))["message"] == "This puzzle is solved."
    assert (await Review.objects.acount(), await Assessment.objects.acount()) == (0, 0)


async def test_the_first_losing_action_stops_play_until_it_is_taken_back(attempt, connect):
    socket = await connect(attempt.game)
    assert (await play(socket, MISS[:-1]))["legal"].count("m14") == 1
    missed = await socket.act(MISS[-1])
    assert (missed["status"], missed["legal"]) == ("stuck", ["u"])
    assert missed["puzzle"]["change"] < 0
    await socket.send_json_to({"type": "move", "move": "x2", "version": 3, "chained": True})
    assert (await socket.next())["code"] == "skipped"
    assert (await socket.act("x2"))["code"] == "illegal"

    solved = (await play(socket, ["u", WIN[-1]]))["puzzle"]
    assert (solved["verdict"], solved["outcome"]) == ("solved", "missed")
    assert solved["rating"] == missed["puzzle"]["rating"]


async def test_neither_a_reload_nor_a_second_tab_gives_another_first_try(attempt, connect):
    one, other = await connect(attempt.game), await connect(attempt.game)
    missed = await play(one, MISS)
    assert [await other.next() for _ in MISS][-1] == missed
    for socket in (one, other):
        await socket.disconnect()
    assert (await connect(attempt.game)).state["puzzle"] == missed["puzzle"]


async def test_a_miss_in_another_process_is_seen_here(attempt, connect):
    socket = await connect(attempt.game)
    await play(socket, MISS[:-1])
    await in_thread(act)(attempt, MISS[-1:])
    assert (await socket.act(WIN[-1]))["code"] == "stale"
    assert (await socket.next())["puzzle"]["outcome"] == "missed"


async def test_a_miss_that_cannot_be_rated_is_not_stored_or_told(attempt, connect, monkeypatch):
    def fail(attempt):
        raise OperationalError("disk I/O error")

    socket = await connect(attempt.game)
    with monkeypatch.context() as patch:
        patch.setattr(outcomes, "rate_attempt", fail)
        assert (await play(socket, MISS))["code"] == "unavailable"
    assert len(await in_thread(log_of)(attempt.game)) == len(MISS) - 1
    assert (await socket.act(MISS[-1]))["puzzle"]["outcome"] == "missed"


async def test_no_action_is_judged_on_the_event_loop(attempt, connect, monkeypatch):
    threads, judge = set(), tables.verdict_with_sight
    noting = lambda history: threads.add(threading.current_thread()) or judge(history)  # noqa: E731
    monkeypatch.setattr(tables, "verdict_with_sight", noting)
    await play(await connect(attempt.game), [*MISS, "u", WIN[-1]])
    assert threads
    assert threading.current_thread() not in threads


async def test_a_puzzle_has_no_finish(attempt, connect):
    assert (await (await connect(attempt.game)).act("finish"))["code"] == "illegal"


@pytest.mark.parametrize("doomed", ["attempt", "player"])
async def test_the_socket_closes_if_what_it_plays_is_deleted(attempt, connect, doomed):
    socket = await connect(attempt.game)
    await play(socket, WIN[:-1])
    if doomed == "player":
        await in_thread(delete_player)(attempt.player)
    await Attempt.objects.all().adelete()
    await socket.send_json_to({"type": "move", "move": WIN[-1], "version": 2})
    assert (await socket.receive_output(30))["code"] == 4404
