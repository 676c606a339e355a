"""Limits on how often something is done. Each server process counts for itself."""

import ipaddress
import math
import time

import limits
from allauth.account.adapter import get_adapter
from django.http import HttpRequest

from game.common.refusals import RefusedError

_limiter = limits.strategies.MovingWindowRateLimiter(limits.storage.MemoryStorage())


def try_count(rate: str, action: str, who: object) -> bool:
    """Count one more ``action``, or return False if that would pass a rate like "10/minute"."""
    return _limiter.hit(limits.parse(rate), action, str(who))


def count(rate: str, action: str, who: object, reason: str, only_check: bool = False) -> None:
    """Count one more ``action``, or refuse with ``reason`` if that would pass ``rate``."""
    limit = limits.parse(rate)
    if not (_limiter.test if only_check else _limiter.hit)(limit, action, str(who)):
        free_at = _limiter.get_window_stats(limit, action, str(who)).reset_time
        raise RefusedError(reason, 429, max(1, math.ceil(free_at - time.time())))


def address_of(request: HttpRequest) -> str:
    """The visitor's address. In IPv6 it is their network's, since each has a whole /64."""
    address = ipaddress.ip_address(get_adapter().get_client_ip(request))
    if address.version == 4:
        return str(address)
    return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
