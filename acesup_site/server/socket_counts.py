"""How many websockets each address has open.

With Redis, each process posts its own counts and reads the others' every second. So opening a
socket waits for nothing, and the counts of a process that has died soon lapse.
"""

import asyncio
import json
import time
import uuid
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from django.conf import settings
from redis import Redis

from game.common.shared_limits import REDIS_OPTIONS, shared_or_own

_KEY = "acesup:sockets"
_SHARE_SECONDS, _LAPSE_SECONDS = 1, 10


class SocketCounts:
    def __init__(self) -> None:
        self._process = uuid.uuid4().hex
        self._here: Counter[str] = Counter()
        self._elsewhere: Counter[str] = Counter()
        self._sharing: asyncio.Task[None] | None = None

    def is_full(self, address: str) -> bool:
        return 0 < settings.SOCKETS_AN_ADDRESS <= self._here[address] + self._elsewhere[address]

    @contextmanager
    def counting(self, address: str) -> Iterator[None]:
        if settings.REDIS_URL and settings.SOCKETS_AN_ADDRESS and self._sharing is None:
            self._sharing = asyncio.create_task(self._keep_sharing())
        self._here[address] += 1
        try:
            yield
        finally:
            self._here[address] -= 1
            if not self._here[address]:
                del self._here[address]

    async def _keep_sharing(self) -> None:
        while True:
            # Most addresses are nowhere near the limit, and are left out.
            least = settings.SOCKETS_AN_ADDRESS / 100
            counts = {address: count for address, count in self._here.items() if count >= least}
            self._elsewhere = await asyncio.to_thread(self._share, counts)
            await asyncio.sleep(_SHARE_SECONDS)

    def _share(self, counts: dict[str, int]) -> Counter[str]:
        return shared_or_own(lambda: self._swap(counts), Counter)

    def _swap(self, counts: dict[str, int]) -> Counter[str]:
        """Post this process's counts, and return the sum of the others'."""
        _redis().hset(_KEY, self._process, json.dumps([time.time(), counts]))
        others: Counter[str] = Counter()
        for process, posted in _redis().hgetall(_KEY).items():
            at, theirs = json.loads(posted)
            if time.time() - at > _LAPSE_SECONDS:
                _redis().hdel(_KEY, process)
            elif process != self._process:
                others.update(theirs)
        return others


@cache
def _redis() -> Any:
    return Redis.from_url(settings.REDIS_URL, decode_responses=True, **REDIS_OPTIONS)
