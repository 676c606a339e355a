"""Using Redis to share limits between processes, without depending on it."""

import logging
import math
import time
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from django.conf import settings
from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

_T = TypeVar("_T")
_logger = logging.getLogger(__name__)

REDIS_OPTIONS: dict[str, Any] = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}
#: After a failure Redis is left alone this long, so that requests don't each wait for it.
_REST_SECONDS = 5
_failed_at = -math.inf


def shared_or_own(shared: Callable[[], _T], own: Callable[[], _T]) -> _T:
    """``shared()``, which uses Redis. If there is none, or it is away, ``own()``."""
    global _failed_at
    if settings.REDIS_URL and time.monotonic() - _failed_at > _REST_SECONDS:
        try:
            return shared()
        except RedisError as error:
            _failed_at = time.monotonic()
            _logger.warning("This process counts its own limits while Redis is away: %s", error)
    return own()


@cache
def _redis(url: str) -> RedisCache:
    """One for the process. Django makes a cache for each request, and each would connect anew."""
    return RedisCache(url, {"OPTIONS": REDIS_OPTIONS})


class LimitsCache(LocMemCache):
    """Where allauth counts sign-ins and sign-ups. It needs only these four methods."""

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        return self._call("get", key, default, version)

    def add(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        return bool(self._call("add", key, value, timeout, version))

    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        super().set(key, value, timeout, version)  # so that an outage doesn't reset the count
        self._call("set", key, value, timeout, version)

    def delete(self, key: str, version: int | None = None) -> bool:
        return super().delete(key, version) | bool(self._call("delete", key, version))

    def _call(self, method: str, *args: Any) -> Any:
        shared, own = getattr(_redis(settings.REDIS_URL), method), getattr(super(), method)
        return shared_or_own(lambda: shared(*args), lambda: own(*args))
