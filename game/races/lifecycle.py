"""Moving rooms on in time: quick races' starts, bots' moves, showdowns' rounds and settling."""

from collections.abc import Collection
from datetime import datetime, timedelta

from game.common import rate_limits
from game.common.task_queue import enqueue
from game.races import new_races, tasks
from game.races.bots import store_due_moves
from game.races.showdowns.dealer import advance_showdowns
from game.races.snapshots import Snapshot, read_rooms


def due_bots(snapshot: Snapshot, now: datetime) -> list[int]:
    race = snapshot.room.race
    clock = (now - race.starts_at) // timedelta(milliseconds=1) if race else 0
    return [bot.id for bot in snapshot.racers if bot.next_ms and bot.next_ms <= clock]


def _settling_pace(snapshot: Snapshot) -> str:
    """How often to try to settle an unsettled race. Empty if it can't end yet."""
    if snapshot.round:
        return "1/second" if snapshot.phase == "finished" else ""
    are_done = [racer.time_ms is not None for racer in snapshot.racers if not racer.bot]
    if snapshot.phase == "finished" or all(are_done):
        return "1/second"
    return "1 per 3 seconds" if any(are_done) else ""


def advance_rooms(rooms: Collection[int]) -> list[Snapshot]:
    snapshots = read_rooms(rooms)
    bots, changed = [], set()
    for each in snapshots:
        race = each.room.race
        if each.room.fills_at and each.room.fills_at <= each.now:
            new_races.fill_and_start(each.room)
            changed.add(each.room.pk)
        if race is None or race.settled:
            continue
        if each.round and each.round.is_due(each.now):
            advance_showdowns([race.pk])
            changed.add(each.room.pk)
        if due := due_bots(each, each.now):
            bots += due
            changed.add(each.room.pk)
        if (pace := _settling_pace(each)) and rate_limits.try_count(pace, "settling", race.pk):
            enqueue(tasks.settle, race.pk)
    if bots:
        store_due_moves(bots, snapshots[0].now)
    if not changed:
        return snapshots
    return [each for each in snapshots if each.room.pk not in changed] + read_rooms(changed)
