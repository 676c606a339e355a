"""Committing many sockets' moves in one transaction.

A transaction for each move costs several times more than everything else the move
needs. Here one thread writes, and whatever arrives while it is busy goes in its next
transaction together. There is no timer: a lone move is written at once, and batches
grow only as the load does.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.db import Error, InterfaceError, OperationalError, connection

from game.play.progress import Progress
from game.play.writing import store


class GroupCommit:
    def __init__(self) -> None:
        # Not Django's shared thread, where one slow query would hold up every move.
        self._thread = ThreadPoolExecutor(1, "group-commit")
        self._waiting: list[tuple[Progress, asyncio.Future[bool]]] = []
        self._writing: asyncio.Task[None] | None = None

    async def store(self, step: Progress) -> bool:
        """``writing.store`` for one step. It returns only after the commit."""
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((step, stored))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_all())
        return await stored

    async def _write_all(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            outcomes = await loop.run_in_executor(self._thread, _write, [s for s, _ in batch])
            for (_, stored), outcome in zip(batch, outcomes, strict=True):
                if stored.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    stored.set_exception(outcome)
                else:
                    stored.set_result(outcome)


def _write(steps: list[Progress]) -> list[bool | Exception]:
    try:
        return list(store(steps))
    except (OperationalError, InterfaceError) as outage:
        with suppress(Error):
            connection.close()  # this thread keeps its connection, so drop one that broke
        return [outage] * len(steps)
    except Exception as fault:
        if len(steps) == 1:
            with suppress(Error):
                connection.close()  # it may be to a server that has become read-only
            return [fault]
        middle = len(steps) // 2
        return _write(steps[:middle]) + _write(steps[middle:])
