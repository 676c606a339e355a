"""The round that a showdown has reached. Whether it is open follows from stored times alone."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

from django.db.models import Count, F, Q

from game.common import sql
from game.play.progress import LAST_ROUND
from game.races.models import Race

#: A player who has done nothing for so many rounds isn't waited for, until they act again.
IDLE_ROUNDS = 2
#: When only such players are left, they have this long to come back in each round.
_LAST_CALL = timedelta(seconds=3)

Status = Literal["coming", "open", "closed", "over"]

_PERSON = Q(racers__bot="")
_COUNTS = {
    "bots": ~Q(racers__bot=""),
    "people": _PERSON,
    "done": _PERSON & Q(racers__ready_to=LAST_ROUND),
    "ready": _PERSON & Q(racers__ready_to__gte=F("round")),
    "awaited": _PERSON
    & Q(racers__ready_to__lt=F("round"), racers__acted_in__gte=F("round") - IDLE_ROUNDS),
}


class Round(NamedTuple):
    """A showdown's row, with counts of its racers. ``ready`` includes those who are ``done``."""

    id: int
    round: int
    round_seconds: int
    opens_at: datetime | None
    closed_at: datetime | None
    dealing_until: datetime | None
    ends_at: datetime
    settled: bool
    recap: dict[str, Any]
    bots: int = 0
    people: int = 0
    done: int = 0
    ready: int = 0
    awaited: int = 0

    @property
    def limit(self) -> timedelta:
        return timedelta(seconds=self.round_seconds)

    @property
    def stage(self) -> tuple[bool, bool, int, bool]:
        """It grows with each stored change that a table must follow."""
        return self.settled, self.opens_at is None, self.round, self.closed_at is not None

    def status(self, now: datetime) -> Status:
        if self.opens_at is None or self.settled or now >= self.ends_at:
            return "over"
        if self.closed_at or now >= self.opens_at + self.limit:
            return "closed"
        return "coming" if now < self.opens_at else "open"

    def is_due(self, now: datetime) -> bool:
        """Whether the round should be ended, and nobody is doing so. A bot is never waited for."""
        status = self.status(now)
        if status == "closed":
            return self.dealing_until is None or now >= self.dealing_until
        if status != "open" or self.awaited or self.opens_at is None:
            return False
        if self.ready > self.done or self.done == self.people:
            return True
        return self.done > 0 and now >= self.opens_at + _LAST_CALL

    def clocks(self, now: datetime) -> dict[str, int | None]:
        status, opens_at = self.status(now), self.opens_at or now
        return {
            "opens_in_ms": in_ms(opens_at - now) if status == "coming" else None,
            "closes_in_ms": in_ms(opens_at + self.limit - now) if status == "open" else None,
        }

    def public(self, now: datetime, leaders: Sequence[dict[str, Any]]) -> dict[str, Any]:
        """The ``showdown`` field of a room or an event. docs/protocol.md describes it."""
        status = self.status(now)
        return {
            "round": self.round,
            "status": status,
            "round_seconds": self.round_seconds,
            "ready": self.bots + self.ready if status == "open" else None,
            "awaited": self.awaited if status == "open" else None,
            "players": self.bots + self.people,
            "recap": self.recap or None,
            "leaders": leaders,
        }


def read_rounds(races: Collection[int]) -> dict[int, Round]:
    """The round of each of these races that is a showdown, from one query."""
    if not races:
        return {}
    showdowns = Race.objects.filter(pk__in=races, round_seconds__isnull=False)
    counted = showdowns.annotate(**{name: Count("racers", filter=q) for name, q in _COUNTS.items()})
    return {row[0]: Round._make(row) for row in counted.values_list(*Round._fields)}


def read_times(race: int) -> Round | None:
    """Without the counts, which take a while in a large field. A table doesn't use them."""
    row = sql.find(Race, id=race)
    if row is None:
        return None
    return Round(*(getattr(row, name) for name in Round._fields if name not in _COUNTS))


def in_ms(span: timedelta) -> int:
    return span // timedelta(milliseconds=1)
