"""Limits on how often something is done. With Redis, all processes count together."""

import ipaddress
import math
import time
from functools import cache

import limits
from allauth.account.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import Promise
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import MovingWindowRateLimiter

from game.common.refusals import RefusedError
from game.common.shared_limits import REDIS_OPTIONS, shared_or_own

_own = MovingWindowRateLimiter(MemoryStorage())


@cache
def _shared() -> MovingWindowRateLimiter:
    return MovingWindowRateLimiter(RedisStorage(settings.REDIS_URL, **REDIS_OPTIONS))


def try_count(rate: str, action: str, who: object) -> bool:
    """Count one more ``action`` in this process, unless that passes a rate like "10/minute"."""
    return _own.hit(limits.parse(rate), action, str(who))


def count(
    rate: str, action: str, who: object, reason: str | Promise, only_check: bool = False
) -> None:
    """Count one more ``action``, or refuse with ``reason`` if that would pass ``rate``."""
    counted = limits.parse(rate), action, str(who)

    def seconds_to_wait(limiter: MovingWindowRateLimiter) -> int:
        if (limiter.test if only_check else limiter.hit)(*counted):
            return 0
        return max(1, math.ceil(limiter.get_window_stats(*counted).reset_time - time.time()))

    def shared_wait() -> int:
        if not (wait := seconds_to_wait(_shared())):
            seconds_to_wait(_own)  # so that an outage doesn't reset the count
        return wait

    if wait := shared_or_own(shared_wait, lambda: seconds_to_wait(_own)):
        raise RefusedError(reason, 429, wait)


def address_of(request: HttpRequest) -> str:
    """The visitor's address. In IPv6 it is their network's, since each has a whole /64."""
    address = ipaddress.ip_address(get_adapter().get_client_ip(request))
    if address.version == 4:
        return str(address)
    return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
