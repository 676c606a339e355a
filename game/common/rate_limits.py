"""Limits on how often something is done. Each server process counts for itself."""

import ipaddress
import math
import time

import limits
from allauth.account.adapter import get_adapter
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

_limiter = limits.strategies.MovingWindowRateLimiter(limits.storage.MemoryStorage())


class TooOftenError(Exception):
    """The message is for the player, who may try again after ``seconds``."""

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


def allows(rate: str, deed: str, doer: object) -> bool:
    """Count one more, unless that would pass a ``rate`` like "10/minute"."""
    return _limiter.hit(limits.parse(rate), deed, str(doer))


def count(rate: str, deed: str, doer: object, refusal: str, only_check: bool = False) -> None:
    """As ``allows``, but it raises the refusal."""
    limit = limits.parse(rate)
    if not (_limiter.test if only_check else _limiter.hit)(limit, deed, str(doer)):
        free_at = _limiter.get_window_stats(limit, deed, str(doer)).reset_time
        raise TooOftenError(refusal, max(1, math.ceil(free_at - time.time())))


def address_of(request: HttpRequest) -> str:
    """The visitor's address. In IPv6 it is their network's, since each has a whole /64."""
    address = ipaddress.ip_address(get_adapter().get_client_ip(request))
    if address.version == 4:
        return str(address)
    return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))


class TooOftenMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, TooOftenError):
            return None
        response = render(request, "429.html", {"exception": error}, status=429)
        response["Retry-After"] = error.seconds
        return response
