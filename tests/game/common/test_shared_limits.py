"""With Redis, processes count together. Forgetting this one's own counts stands for another."""

import asyncio
import math
import signal
from contextlib import ExitStack

import pytest
from django.core.cache import cache, caches
from redis import Redis

from acesup_site.server.socket_counts import SocketCounts, _redis
from game.common import rate_limits, shared_limits
from game.common.refusals import RefusedError
from tests.support import services
from tests.support.processes import free_port


@pytest.fixture
def redis(settings, monkeypatch):
    port = free_port()
    settings.REDIS_URL = f"redis://127.0.0.1:{port}/0"
    monkeypatch.setattr(shared_limits, "_failed_at", -math.inf)
    monkeypatch.setattr(shared_limits, "_REST_SECONDS", 3600)
    rate_limits._shared.cache_clear()
    _redis.cache_clear()
    with services.redis(port) as server:
        yield server


def count():
    rate_limits.count("2/hour", "test", 1, "Too many.")


def test_a_limit_holds_across_processes(redis):
    count()
    count()
    cache.set("sign-ins", [1])
    rate_limits._own.storage.reset()
    cache.clear()
    with pytest.raises(RefusedError) as refused:
        count()
    assert 3000 < refused.value.retry_after <= 3600
    assert cache.get("sign-ins") == [1]


def test_requests_share_their_connections_to_redis(redis, settings):
    made = [caches.create_connection("default") for _ in range(20)]  # as each request does
    for each in made:
        each.set("sign-ins", [1])
    with Redis.from_url(settings.REDIS_URL) as watcher:
        assert len(watcher.client_list()) == 2


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP])
def test_without_redis_a_process_goes_on_from_its_own_count(redis, fault, caplog):
    count()
    cache.set("sign-ins", [1])
    redis.popen.send_signal(fault)
    count()
    with pytest.raises(RefusedError):
        count()
    assert cache.get("sign-ins") == [1]
    assert caplog.text.count("while Redis is away") == 1


async def test_an_addresss_sockets_on_two_servers_count_together(redis, settings, monkeypatch):
    async def until(check):
        async with asyncio.timeout(60):
            while not check():
                await asyncio.sleep(0.01)

    settings.SOCKETS_AN_ADDRESS = 3
    monkeypatch.setattr("acesup_site.server.socket_counts._SHARE_SECONDS", 0.01)
    one, other = SocketCounts(), SocketCounts()
    with ExitStack() as stack:
        for server in (one, one, other):
            stack.enter_context(server.counting("school"))
        await until(lambda: one.is_full("school") and other.is_full("school"))
        assert not one.is_full("home")
        redis.kill()
        await until(lambda: not one.is_full("school"))
