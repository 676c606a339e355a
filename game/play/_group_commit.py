"""Committing many sockets' moves in one transaction.

A transaction for each move costs several times more than everything else the move
needs. Here one thread writes, and whatever arrives while it is busy goes in its next
transaction together. There is no timer: a lone move is written at once, and batches
grow only as the load does.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.db import Error, connection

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
            try:
                outcomes = await loop.run_in_executor(self._thread, _write, [s for s, _ in batch])
            except Exception as error:
                for _, stored in batch:
                    if not stored.cancelled():
                        stored.set_exception(error)
            else:
                for (_, stored), outcome in zip(batch, outcomes, strict=True):
                    if not stored.cancelled():
                        stored.set_result(outcome)


def _write(steps: list[Progress]) -> list[bool]:
    try:
        return store(steps)
    except Error:
        connection.close()  # this thread keeps its connection, so drop one that broke
        raise
