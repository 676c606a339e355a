import asyncio
import threading
from dataclasses import replace

import pytest
from channels.db import database_sync_to_async as in_thread
from django.db import OperationalError
from django.utils import timezone

from game.common import pressure
from game.engine import DEAL, STANDARD
from game.play import group_commit, write_path
from game.play.group_commit import GroupCommit
from game.play.models import Ending, LogEntry
from game.play.new_games import start_practice
from game.play.progress import Closing, Progress
from tests.support.games import play


def first_deals(player, count):
    games = [start_practice(player, STANDARD) for _ in range(count)]
    return [Progress.opening(game).play(DEAL, timezone.now()) for game in games]


async def test_moves_that_wait_together_share_one_transaction(game, monkeypatch):
    steps, batches, insert = await in_thread(first_deals)(game.player, 40), [], write_path._insert
    monkeypatch.setattr(
        write_path, "_insert", lambda batch: (batches.append(len(batch)), insert(batch))
    )
    writer = GroupCommit()
    assert await asyncio.gather(*map(writer.store, steps)) == [True] * 40
    assert batches == [40]
    assert pressure.is_high()
    assert await LogEntry.objects.acount() == 40


async def test_a_socket_that_gives_up_waiting_doesnt_stop_the_writer(game):
    steps, writer = await in_thread(first_deals)(game.player, 2), GroupCommit()
    impatient, patient = (asyncio.create_task(writer.store(step)) for step in steps)
    await asyncio.sleep(0)
    impatient.cancel()
    assert await patient


def test_a_move_that_cant_be_stored_doesnt_fail_its_neighbours(game):
    steps = first_deals(game.player, 7)
    play(steps[2].game, ["d"])
    type(game).objects.filter(pk=steps[5].game.pk).delete()
    assert write_path.store(steps) == [True, True, False, True, True, False, True]
    assert LogEntry.objects.count() == 6


async def test_a_step_that_raises_fails_alone(game):
    steps = await in_thread(first_deals)(game.player, 5)
    steps[3] = replace(steps[3], at_ms=object())
    outcomes = await asyncio.gather(*map(GroupCommit().store, steps), return_exceptions=True)
    assert [each is True for each in outcomes] == [True, True, True, False, True]
    assert isinstance(outcomes[3], Exception)
    assert await LogEntry.objects.acount() == 4


@pytest.mark.parametrize(("long_wait", "tries"), [(0, 1), (3600, 2)])
async def test_a_move_behind_a_slow_failure_doesnt_wait_for_its_own(monkeypatch, long_wait, tries):
    batches, trying, queued_behind = [], threading.Event(), threading.Event()

    def unreachable(steps):
        batches.append(steps)
        trying.set()
        queued_behind.wait(60)
        raise OperationalError

    monkeypatch.setattr(group_commit, "store", unreachable)
    monkeypatch.setattr(group_commit, "_LONG_WAIT_SECONDS", long_wait)
    writer = GroupCommit()
    first = asyncio.create_task(writer.store("first"))
    await asyncio.to_thread(trying.wait, 60)
    second = asyncio.create_task(writer.store("second"))
    await asyncio.sleep(0)
    queued_behind.set()
    outcomes = await asyncio.gather(first, second, return_exceptions=True)
    assert ([*map(type, outcomes)], len(batches)) == ([OperationalError] * 2, tries)


def test_an_ending_is_stored_with_its_action_or_not_at_all(game, queued):
    Ending.objects.create(game=game, version=1, cards_left=52, at_ms=0, pending=False)  # in the way
    finish = Progress.opening(game).play(Closing.FINISH, timezone.now())
    assert write_path.store([finish]) == [False]
    game.refresh_from_db()
    assert (game.closed, LogEntry.objects.count(), queued) == (False, 0, [])
