"""Keeping Celery tasks out of the way of players and of each other."""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any, cast

from celery import Task, shared_task
from django.db import transaction

_logger = logging.getLogger(__name__)
# The least time between two sends of one task, so that on a busy site one run serves many.
# A task with a high cost for each run has a longer ``pause_seconds`` of its own.
_PAUSE_SECONDS = 0.25


def enqueue(task: "Task[Any, Any]", *args: object) -> None:
    """Send ``task`` soon, from another thread, so that a slow broker stalls no player.

    It may be lost. Use this only for work that a scheduled task would find anyway.
    """
    _outbox().put(task, args)


def enqueue_on_commit(task: "Task[Any, Any]") -> None:
    transaction.on_commit(lambda: enqueue(task))


def lane_task(
    name: str, pause_seconds: float = _PAUSE_SECONDS
) -> Callable[[Callable[[], bool]], "Task[[], None]"]:
    """Make a task of a function that does one piece of work, and returns whether it found any.

    The task queues itself again while there is work. It has a lane: it runs on one thread of a
    worker at a time, and a second call ends at once. The work waits in the database, so however
    much of it piles up, no other task queues behind it.
    """

    def make_task(do_one: Callable[[], bool]) -> "Task[[], None]":
        lock = threading.Lock()
        busy = called_again = False
        attributes: dict[str, Any] = {"pause_seconds": pause_seconds}

        @shared_task(name=name, **attributes)
        def task() -> None:
            nonlocal busy, called_again
            with lock:
                called_again = busy
                if busy:
                    return
                busy = True
            again = False
            try:
                again = do_one()
            finally:
                with lock:
                    busy, again = False, again or called_again
                if again:
                    task.delay()

        return cast("Task[[], None]", task)

    return make_task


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
            free_at[task.name] = time.monotonic() + getattr(task, "pause_seconds", _PAUSE_SECONDS)


_outbox = cache(_Outbox)
