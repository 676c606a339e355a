"""The time, for a game whose clock must keep running if the system's is set back."""

import time
from datetime import datetime, timedelta

from django.utils import timezone


class SteadyClock:
    """The system's time. While that is behind an earlier reading, it counts on from the reading."""

    __slots__ = ("_is_counting", "_latest", "_read_at")

    def __init__(self) -> None:
        self._latest, self._read_at = timezone.now(), time.monotonic()
        self._is_counting = False

    def advance_to(self, instant: datetime) -> None:
        """Note that ``instant`` has passed, by an earlier or another server's reading."""
        if instant > self.now():
            self._latest = instant

    def now(self) -> datetime:
        system, read_at = timezone.now(), time.monotonic()
        counted = self._latest + timedelta(seconds=read_at - self._read_at)
        self._is_counting = system < (counted if self._is_counting else self._latest)
        self._latest, self._read_at = counted if self._is_counting else system, read_at
        return self._latest
