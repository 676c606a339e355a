"""A real Celery worker and beat, each in a thread."""

import socket
import threading
import time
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
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    beat: Any = EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
    beat.start()
    try:
        yield
    finally:
        state.should_stop = 0  # type: ignore[assignment]  # the exit code
        beat.service.stop()
        # An idle worker takes seconds to notice, so wait only for a task under way. One that
        # outlasts this is cut off, and the schedule redoes it at the next start.
        deadline = time.monotonic() + _STOP_SECONDS
        while state.active_requests and time.monotonic() < deadline:
            time.sleep(0.02)
