import asyncio
import time
from itertools import accumulate, pairwise

import pytest
from channels.db import database_sync_to_async

from game.engine import DEAL, UNDO
from game.play.bursts import first_burst
from game.play.logs import log_of
from tests.support.decks import WINNABLE, best_line


@pytest.fixture(autouse=True)
def holding(settings):
    settings.HOLD_UNDER_MS = 100


def is_held(actions, gaps):
    kinds = [{"d": DEAL, "u": UNDO}.get(action, action) for action in actions]
    return bool(first_burst(kinds, list(accumulate(gaps)), 0))


@pytest.mark.parametrize(
    ("gaps", "held"),
    [
        ([99] * 20, True),
        ([100] * 60, False),
        ([10] * 19, False),
        ([900] * 30 + [20] * 10 + [300] + [20] * 10, True),
        ([40, 400] * 50, False),
    ],
)
def test_twenty_actions_in_a_row_at_under_100_ms_each_are_a_burst(gaps, held):
    assert is_held("x" * len(gaps), gaps) == held


@pytest.mark.parametrize(
    ("backlog", "silence", "held"),
    [
        ("u" * 22, 5000, False),
        ("d" + "u" * 22 + "x", 5000, False),
        ("xu" * 25, 5000, False),
        ("xu" * 40, 5000, True),  # more than a person taps in that time
        ("u" * 22, 1500, True),
        ("d" + "x" * 20, 60_000, True),  # its cards weren't there to be tapped
    ],
)
def test_a_backlog_is_no_burst_if_a_person_could_have_tapped_it_in_the_silence(
    backlog, silence, held
):
    before = "xxd" * 8
    gaps = [300] * len(before) + [silence] + [2] * (len(backlog) - 1)
    assert is_held(before + backlog, gaps) == held


@pytest.mark.parametrize(("pace", "held"), [(110, False), (125, False), (55, True)])
def test_a_stall_of_under_a_second_doesnt_make_a_quick_player_too_quick(pace, held):
    stalled = 900 // pace
    gaps = [300] * 10 + [pace * stalled] + [2] * (stalled - 1) + [pace] * 30
    assert is_held("x" * len(gaps), gaps) == held


def test_sending_each_round_in_a_bunch_doesnt_hide_a_programs_game():
    assert is_held("xxxxd" * 12, [400, 2, 2, 2, 2] * 12)


def test_waiting_first_doesnt_hide_a_programs_game():
    line = best_line(WINNABLE)
    assert is_held(line, [600_000] + [99] * (len(line) - 1))


@pytest.mark.parametrize("reconnects", [False, True])
async def test_the_games_clock_runs_on_when_the_systems_is_set_back(
    game, connect, noon, reconnects
):
    socket = await connect(game)
    noon.shift(10)
    await socket.act("x4")
    noon.shift(-30)
    if reconnects:
        await socket.disconnect(timeout=30)
        socket = await connect(game)
    began = time.monotonic()
    for action in ("u", "x4", "u"):
        await asyncio.sleep(0.11)
        await socket.act(action)
    took_ms = (time.monotonic() - began) * 1000
    noon.shift(100)
    await socket.act("x4")

    times = [at_ms for _, _, at_ms in await database_sync_to_async(log_of)(game)]
    assert all(later - earlier >= 100 for earlier, later in pairwise(times))
    assert times[3] - times[1] <= took_ms
    assert (times[0], times[-1]) == (10_000, 80_000)
