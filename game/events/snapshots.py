"""How an event stands now, as any watcher may know it. It holds no unseen card."""

from typing import Any, NamedTuple

from django.utils import timezone

from game.common.sharing import Shared
from game.common.task_queue import enqueue
from game.events import entrants, tasks
from game.events.lifecycle import is_due
from game.events.models import Event, EventDeal
from game.events.standings import standings_of
from game.races.models import Racer
from game.races.showdowns.dealer import advance_showdowns
from game.races.showdowns.rounds import in_ms
from game.races.snapshots import RacerRow, leaders_among

#: How many rows the live lists have.
TOP = 10
_shared = Shared()


class Snapshot(NamedTuple):
    #: docs/protocol.md describes both.
    fields: dict[str, Any]
    clocks: dict[str, int | None]

    def whole(self) -> dict[str, Any]:
        return self.fields | self.clocks


def advance_and_read(event: Event, standings: list[dict[str, Any]] | None = None) -> Snapshot:
    """Close a round that is due, and leave the rest to a worker. Give ``standings`` if known."""
    race = event.race_id if event.phase == "playing" else None
    current = advance_showdowns([race]).get(race) if race else None
    now = timezone.now()
    if is_due(event, now) or (current and current.status(now) == "over"):
        enqueue(tasks.advance)
    deal = EventDeal.objects.filter(race=event.race_id).first() if event.race_id else None
    fields = {
        "id": event.public_id,
        "title": event.title,
        "has_default_title": event.has_default_title,
        "phase": event.phase,
        "starts_at": event.starts_at.isoformat(),
        "next_deal_at": event.next_deal_at and event.next_deal_at.isoformat(),
        **{name: getattr(event, name) for name in ("level", "rules", "round_seconds", "deals")},
        "deal": event.dealt,
        "hash": deal and deal.hash,
        "present": entrants.present(event).count(),
        "showdown": current and current.public(now, _leaders(current.id)),
        "standings": top_standings(event) if standings is None else standings,
    }
    clocks: dict[str, int | None] = {"opens_in_ms": None, "closes_in_ms": None}
    due_at = event.next_deal_at
    clocks["next_deal_in_ms"] = max(0, in_ms(due_at - now)) if due_at else None
    return Snapshot(fields, clocks | (current.clocks(now) if current else {}))


def for_page(event: Event) -> dict[str, Any]:
    """What a page starts from, until its socket speaks. A whole field loads it at once."""
    key = event.public_id, event.dealt, event.phase
    return _shared.get(key, lambda: advance_and_read(event).whole())


def top_standings(event: Event) -> list[dict[str, Any]]:
    return [each._asdict() for each in standings_of(event)[:TOP]] if event.dealt else []


def _leaders(race: int) -> list[dict[str, Any]]:
    placed = Racer.objects.filter(race=race, place__isnull=False, game__player__is_active=True)
    rows = placed.order_by("place", "pk").values_list(*RacerRow._fields)[:TOP]
    return leaders_among(list(map(RacerRow._make, rows)))
