"""A real Celery worker and beat, in threads."""

import os
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from celery.beat import EmbeddedService
from celery.worker import state

from acesup_site.celery import app

_STOP_SECONDS = 2


@contextmanager
def background_tasks() -> Iterator[None]:
    """Run tasks during the ``with`` block. When the block finishes, so does the process."""
    worker: Any = app.WorkController(
        hostname=f"embedded@{socket.gethostname()}",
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
    _end_process()


def _end_process() -> NoReturn:
    """Let tasks under way finish, and exit. The schedule redoes the rest at the next start."""
    deadline = time.monotonic() + _STOP_SECONDS
    while state.reserved_requests and time.monotonic() < deadline:
        time.sleep(0.02)
    # An ordinary exit would wait for a long solve. It would also close the worker's thread pool
    # while the worker is still stopping, which can print a traceback.
    sys.stdout.flush()
    os._exit(0)
