"""The routes for health checks and metrics.

They bypass Django's middleware, because monitors call them over plain HTTP and by any host name.
"""

import secrets
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import Count, Min
from django.utils import timezone
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from acesup_site.operations import heartbeat
from acesup_site.operations.models import Heartbeat
from game.common.links import site_path
from game.common.sharing import Shared
from game.play import group_commit
from game.play.models import Ending


class _SiteCollector(Collector):
    """Figures from the database, which are the same on every server."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        is_up = False
        with suppress(DatabaseError):
            pending = Ending.objects.filter(pending=True)
            count, oldest = pending.aggregate(n=Count("id"), at=Min("stored_at")).values()
            answered, is_up = heartbeat.last(), True
            lag = heartbeat.since(oldest).total_seconds() if oldest else 0
            silence = heartbeat.since(answered).total_seconds() if answered else float("inf")
            for name, meaning, value in [
                ("pending_endings", "Endings that wait to be verified.", count),
                ("verification_lag_seconds", "How long the oldest of those has waited.", lag),
                ("worker_silence_seconds", "Since a worker last answered beat.", silence),
            ]:
                yield GaugeMetricFamily(f"acesup_{name}", meaning, value)
        yield GaugeMetricFamily("acesup_database_up", "Whether the database answered.", is_up)


_checking, _test_writes = ThreadPoolExecutor(1, "ready"), Shared()
_SITE = CollectorRegistry(auto_describe=False)
_SITE.register(_SiteCollector())


def with_probes(application: Any) -> Any:
    async def serve(scope: Any, receive: Any, send: Any) -> None:
        if (probe := _PROBES.get(scope["path"].rstrip("/"))) is None:
            await application(scope, receive, send)
            return
        status, body = await probe(scope)
        kind = CONTENT_TYPE_LATEST if probe is _metrics else "text/plain"
        headers = [(b"content-type", kind.encode()), (b"cache-control", b"no-store")]
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body * (scope["method"] != "HEAD")})

    return serve


async def _live(scope: Any) -> tuple[int, bytes]:
    return 200, b"Alive.\n"


async def _ready(scope: Any) -> tuple[int, bytes]:
    """Redis isn't asked, since games go on without it."""
    try:
        await database_sync_to_async(_test_writes.get, False, _checking)(None, _try_a_write)
    except DatabaseError:
        return 503, b"The database doesn't answer, or can't write. Is its disk full?\n"
    # On a full disk, one row may still fit where a game's log can't grow.
    if group_commit.is_failing():
        return 503, b"Moves can't be saved. Is the database's disk full?\n"
    return 200, b"Ready.\n"


@transaction.atomic
def _try_a_write() -> None:
    Heartbeat.objects.create(pk=0, at=timezone.now()).delete()


async def _metrics(scope: Any) -> tuple[int, bytes]:
    given = dict(scope["headers"]).get(b"authorization", b"")
    wanted = f"Bearer {settings.METRICS_TOKEN}".encode()
    if not (settings.METRICS_TOKEN and secrets.compare_digest(given, wanted)):
        return 403, b"Metrics need the site's ACESUP_METRICS_TOKEN, as a bearer token.\n"
    site = await database_sync_to_async(generate_latest, thread_sensitive=False)(_SITE)
    return 200, generate_latest(REGISTRY) + site


_HEALTH = {"/health/live": _live, "/health/ready": _ready}
# Metrics stay outside a path prefix, so that a proxy which serves the prefix doesn't serve them.
_PROBES = {"/metrics": _metrics, **_HEALTH, **{site_path(path): _HEALTH[path] for path in _HEALTH}}
