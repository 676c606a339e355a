"""A real Celery worker and beat, each in a thread."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery.beat import EmbeddedService
from celery.worker import state

from acesup_site.celery import app

_STOP_SECONDS = 4


@contextmanager
def background_tasks() -> Iterator[None]:
    worker: Any = app.WorkController(
        hostname=f"embedded@{socket.gethostname()}",
        pool_cls="solo",
        concurrency=1,
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
    )
    working = threading.Thread(target=worker.start, name="worker", daemon=True)
    working.start()
    beat: Any = EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
    beat.start()
    try:
        yield
    finally:
        state.should_stop = 0  # type: ignore[assignment]  # the exit code
        # A task that outlasts this is cut off, and the sweep redoes it at the next start.
        working.join(_STOP_SECONDS)
