"""Keeping Celery tasks out of the way of players and of each other."""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any

from celery import Task
from django.db import transaction

_logger = logging.getLogger(__name__)
# The least time between two sends of one task, so that on a busy site one run serves many.
_PAUSE_SECONDS = 0.25


def enqueue(task: "Task[Any, Any]", *args: object) -> None:
    """Send ``task`` soon, from another thread, so that a slow broker stalls no player.

    It may be lost. Use this only for work that a scheduled task would find anyway.
    """
    _outbox().put(task, args)


def enqueue_on_commit(task: "Task[Any, Any]") -> None:
    transaction.on_commit(lambda: enqueue(task))


class Lane:
    """Keeps one kind of slow work to one thread of a worker, so that the rest stay free.

    The work waits in the database, not in the broker. A task that finds its lane busy ends at
    once, so however much of it piles up, nothing else queues behind it.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._busy = self._called_again = False

    def run(self, task: "Task[Any, Any]", do_one: Callable[[], bool]) -> None:
        """Call ``do_one``. If it returns True, meaning that it found work, queue ``task`` again."""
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


class _Outbox:
    """A task that is already waiting isn't added again, so an outage piles nothing up."""

    def __init__(self) -> None:
        self._waiting: dict[tuple[Task[Any, Any], tuple[object, ...]], None] = {}
        self._changed = threading.Condition()
        threading.Thread(target=self._send_forever, name="task-outbox", daemon=True).start()

    def put(self, task: "Task[Any, Any]", args: tuple[object, ...]) -> None:
        with self._changed:
            self._waiting[task, args] = None
            self._changed.notify()

    def _send_forever(self) -> None:
        free_at: defaultdict[str, float] = defaultdict(float)
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                task, _ = min(self._waiting, key=lambda each: free_at[each[0].name])
                if (pause := free_at[task.name] - time.monotonic()) > 0:
                    self._changed.wait(pause)
                    continue
                due = [args for each, args in self._waiting if each is task]
                for args in due:
                    del self._waiting[task, args]
            for args in due:
                try:
                    task.delay(*args)
                except Exception as error:
                    _logger.warning("Left %s to the schedule: %s", task.name, error)
            free_at[task.name] = time.monotonic() + _PAUSE_SECONDS


_outbox = cache(_Outbox)
