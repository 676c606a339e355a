"""Committing many sockets' moves in one transaction.

A transaction for each move costs several times more than everything else the move
needs. Here one thread writes, and whatever arrives while it is busy goes in its next
transaction together. A lone move is written at once, and batches grow only as the load does.
"""

import asyncio
import math
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext, suppress

from django.db import Error, InterfaceError, OperationalError, connection

from game.common import pressure
from game.play.progress import Progress
from game.play.write_path import store

#: The least time from the start of one batch of several moves to the next. A commit costs as much
#: as several moves, so back-to-back commits would use up a busy process's spare time.
_BUSY_INTERVAL_SECONDS = 0.005
#: If the database takes longer than this to fail, the steps that queued meanwhile fail too.
_LONG_WAIT_SECONDS = 1.0
#: So many moves in one batch have had to wait.
_CROWD = 8
_OUTAGES = (OperationalError, InterfaceError)

_Waiting = tuple[Progress, asyncio.Future[bool]]
_FAILING_SECONDS = 30
_failed_at = -math.inf
_writing = threading.Lock()


def is_failing() -> bool:
    """Whether this process's last write met an outage, and did so lately."""
    return time.monotonic() - _failed_at < _FAILING_SECONDS


def turn_to_write() -> AbstractContextManager[object]:
    """For threads that store moves. A second writer of SQLite would poll, with growing sleeps."""
    return _writing if connection.vendor == "sqlite" else nullcontext()


class GroupCommit:
    def __init__(self) -> None:
        # Not Django's shared thread, where one slow query would hold up every move.
        self._thread = ThreadPoolExecutor(1, "group-commit")
        self._lock = threading.Lock()
        self._waiting: list[_Waiting] = []
        self._is_writing = False

    async def store(self, step: Progress) -> bool:
        """``write_path.store`` for one step. It returns only after the commit."""
        loop = asyncio.get_running_loop()
        stored: asyncio.Future[bool] = loop.create_future()
        with self._lock:
            self._waiting.append((step, stored))
            was_idle, self._is_writing = not self._is_writing, True
        if was_idle:
            loop.call_soon(self._thread.submit, self._write_all, loop)
        return await stored

    def _write_all(self, loop: asyncio.AbstractEventLoop) -> None:
        """Write batches until none is waiting. Fetching them here avoids waiting on a busy loop."""
        while batch := self._take():
            began = time.monotonic()
            if len(batch) >= _CROWD:
                pressure.press()
            outcomes = _write([step for step, _ in batch])
            if isinstance(outcomes[0], _OUTAGES) and time.monotonic() - began > _LONG_WAIT_SECONDS:
                # Fail the queued steps too. After a second long wait, their pages would reconnect.
                with self._lock:
                    batch, self._waiting = batch + self._waiting, []
                outcomes += [outcomes[0]] * (len(batch) - len(outcomes))
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(_answer, batch, outcomes)
            if len(batch) > 1:
                time.sleep(max(0, began + _BUSY_INTERVAL_SECONDS - time.monotonic()))

    def _take(self) -> list[_Waiting]:
        with self._lock:
            batch, self._waiting = self._waiting, []
            self._is_writing = bool(batch)
        return batch


def _answer(batch: list[_Waiting], outcomes: list[bool | Exception]) -> None:
    for (_, stored), outcome in zip(batch, outcomes, strict=True):
        if stored.cancelled():
            continue
        if isinstance(outcome, Exception):
            stored.set_exception(outcome)
        else:
            stored.set_result(outcome)


def _write(steps: list[Progress]) -> list[bool | Exception]:
    global _failed_at
    try:
        with turn_to_write():
            stored, _failed_at = store(steps), -math.inf
        return list(stored)
    except _OUTAGES as outage:
        _failed_at = time.monotonic()
        with suppress(Error):
            connection.close()  # this thread keeps its connection, so drop one that broke
        return [outage] * len(steps)
    except Exception as fault:
        if len(steps) == 1:
            with suppress(Error):
                connection.close()  # its server may have become read-only
            return [fault]
        middle = len(steps) // 2
        return _write(steps[:middle]) + _write(steps[middle:])
