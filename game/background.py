"""Keeping Celery tasks out of the way of players and of each other. Private to the server."""

import logging
import queue
import threading
from collections.abc import Callable
from functools import cache
from typing import Any

from celery import Task

_logger = logging.getLogger(__name__)
_MOST_WAITING = 10_000


def enqueue(task: "Task[Any, Any]", *args: object) -> None:
    """Send ``task`` soon, from another thread, so that a slow broker stalls no player.

    It may be lost. Use this only for work that a scheduled task would find anyway.
    """
    try:
        _outbox().put_nowait((task, args))
    except queue.Full:
        _logger.warning("Left %s to the schedule: too many tasks are waiting.", task.name)


class Lane:
    """Keeps one kind of slow work to one thread of a worker, so that the rest stay free.

    The work waits in the database, not in the broker. A task that finds its lane busy ends at
    once, so however much of it piles up, no result queues behind it.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._busy = self._called_again = False

    def run(self, task: "Task[Any, Any]", do_one: Callable[[], bool]) -> None:
        """Call ``do_one``, which says whether it found work, and if so queue ``task`` again."""
        with self._lock:
            if self._busy:
                self._called_again = True
                return
            self._busy, self._called_again = True, False
        again = False
        try:
            again = do_one()
        finally:
            with self._lock:
                self._busy, called_again = False, self._called_again
            if again or called_again:
                task.delay()


@cache
def _outbox() -> "queue.Queue[tuple[Task[Any, Any], tuple[object, ...]]]":
    outbox: queue.Queue[tuple[Task[Any, Any], tuple[object, ...]]] = queue.Queue(_MOST_WAITING)

    def send_forever() -> None:
        while True:
            task, args = outbox.get()
            try:
                task.delay(*args)
            except Exception as error:
                _logger.warning("Left %s to the schedule: %s", task.name, error)

    threading.Thread(target=send_forever, name="task-outbox", daemon=True).start()
    return outbox
