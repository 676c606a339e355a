"""Sending a Celery task without waiting for the broker. Private to the server."""

import logging
import queue
import threading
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
