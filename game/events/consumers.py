"""The event socket. Keeping it open also tells the event that its player is there."""

import time
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

from game.common.feeds import Feed, FeedConsumer, State, Watchers
from game.common.refusals import RefusedError
from game.events import entrants
from game.events.models import Event
from game.events.snapshots import advance_and_read, top_standings

_TICK_SECONDS = 0.5
#: How often the standings are summed and presence is stored, unless the event has moved on.
_SLOW_SECONDS = 5


class _Slow(NamedTuple):
    stage: tuple[str, int]
    read_at: float
    standings: list[dict[str, Any]]


class _EventTicker:
    def __init__(self) -> None:
        self._slow: dict[int, _Slow] = {}

    def advance(self, watchers: Watchers) -> dict[int, State]:
        states = dict.fromkeys(watchers, State({}, is_last=True))
        self._slow = {event: slow for event, slow in self._slow.items() if event in watchers}
        for event in Event.objects.filter(pk__in=list(watchers)).select_related("race", "league"):
            slow, stage = self._slow.get(event.pk), (event.phase, event.dealt)
            if not slow or slow.stage != stage or time.monotonic() > slow.read_at + _SLOW_SECONDS:
                with suppress(RefusedError):  # it has just been cancelled
                    entrants.mark_here(event.pk, {each.player for each in watchers[event.pk]} - {0})
                slow = self._slow[event.pk] = _Slow(stage, time.monotonic(), top_standings(event))
            barred = _outsiders(event, watchers[event.pk])
            states[event.pk] = State(*advance_and_read(event, slow.standings), barred=barred)
        return states


def _outsiders(event: Event, watchers: Collection["EventConsumer"]) -> list["EventConsumer"]:
    """Those who have left the event's league since they connected."""
    if event.league is None:
        return []
    members = {*event.league.memberships.filter(removed=False).values_list("player", flat=True)}
    return [each for each in watchers if not (each.player in members or each.is_host)]


class EventConsumer(FeedConsumer):
    feed = Feed("event", _EventTicker().advance, _TICK_SECONDS, bulky=["standings"])

    def find_topic(self) -> int:
        visitor: Any = self.scope["user"]
        self.player, self.is_host = visitor.pk or 0, entrants.is_host(visitor)
        return entrants.find_event(visitor, self.scope["url_route"]["kwargs"]["event_id"]).pk
