"""How many people are playing the daily now, across all server processes."""

import asyncio
import logging
import time
import uuid
from collections.abc import Callable
from datetime import timedelta

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError
from django.db.models import Sum
from django.utils import timezone

from game.engine import Status
from game.play.models import Presence
from game.play.progress import Progress

_logger = logging.getLogger(__name__)
_PROCESS = uuid.uuid4()
_IDLE_MS = 5 * 60 * 1000
_REPEAT_SECONDS = 20
# A process that hasn't reported for this long has died.
_STALE = timedelta(seconds=2.5 * _REPEAT_SECONDS)


def playing_now() -> int:
    fresh = Presence.objects.filter(at__gt=timezone.now() - _STALE)
    return int(fresh.aggregate(playing=Sum("playing", default=0))["playing"])


async def report(open_games: Callable[[], list[Progress]]) -> None:
    """Keep this process's count in the database, until it has no game open."""
    said, said_at = 0, time.monotonic()
    while said or open_games():
        await asyncio.sleep(1)
        playing = _count(open_games())
        if playing != said or (playing and time.monotonic() - said_at > _REPEAT_SECONDS):
            try:
                await database_sync_to_async(_store_count, thread_sensitive=False)(playing)
                said, said_at = playing, time.monotonic()
            except DatabaseError as error:
                _logger.warning("Couldn't record how many are playing: %s", error)
                await asyncio.sleep(_REPEAT_SECONDS)


def _count(games: list[Progress]) -> int:
    now = timezone.now()
    return sum(
        each.game.is_on_board
        and each.history.status is Status.PLAYING
        and not each.closed
        and each.clock_ms(now) - each.at_ms < _IDLE_MS
        for each in games
    )


def _store_count(playing: int) -> None:
    now = timezone.now()
    if not Presence.objects.filter(process=_PROCESS).update(playing=playing, at=now):
        Presence.objects.filter(at__lte=now - _STALE).delete()
        Presence.objects.create(process=_PROCESS, playing=playing, at=now)
