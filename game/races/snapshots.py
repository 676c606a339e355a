"""How rooms stand now, as anyone with the code may know it. It holds no unseen card."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, Literal, NamedTuple

from django.db.models import BooleanField
from django.db.models.expressions import RawSQL
from django.utils import timezone

from game.play.progress import MOST_ACTIONS
from game.races.bot_names import numbered
from game.races.models import BOTS, Member, Racer, Room
from game.races.showdowns.rounds import Round, in_ms, read_rounds

#: A member away for less than this is only reloading, and stays the host or in the next race.
RELOAD_GRACE = timedelta(seconds=10)
ABANDONED_AFTER = timedelta(minutes=30)

Phase = Literal["lobby", "countdown", "running", "finished"]

_VERSIONS = 2 * MOST_ACTIONS
_PROGRESS = ["state", "cards_left", "round", "undos", "peeked", "time_ms", "rank", "verdict"]


# Rows, not models: a process reads these for each room several times a second.
class MemberRow(NamedTuple):
    id: int
    room_id: int
    player_id: int | None
    player__name: str
    player__is_bot: bool
    bot: str
    here_until: datetime
    score: int


class RacerRow(NamedTuple):
    id: int
    race_id: int
    member_id: int | None
    game_id: int
    game__player__name: str
    game__player__is_bot: bool
    bot: str
    next_ms: int | None
    version: int
    state: str
    cards_left: int
    round: int
    undos: int
    peeked: bool
    time_ms: int | None
    rank: int | None
    verdict: str
    place: int | None
    thought_ms: int


@dataclass
class Snapshot:
    room: Room
    members: list[MemberRow]
    racers: list[RacerRow]
    now: datetime
    #: Only if the latest race is a showdown.
    round: Round | None = None

    @cached_property
    def phase(self) -> Phase:
        race = self.room.race
        if race is None:
            return "lobby"
        if race.settled or self.now >= race.ends_at:
            return "finished"
        if self.now < race.starts_at:
            return "countdown"
        if self.round:
            return "running" if self.round.opens_at else "finished"
        return "running" if any(each.time_ms is None for each in self.racers) else "finished"

    @property
    def is_racing(self) -> bool:
        return self.phase in ("countdown", "running")

    @property
    def is_expired(self) -> bool:
        has_people = any(member.player_id for member in self.members)
        return self.now - self.room.used_at > ABANDONED_AFTER or not (has_people or self.is_racing)

    @property
    def present(self) -> list[MemberRow]:
        """The members who would be in a race that started now."""
        since = self.now - RELOAD_GRACE
        return [each for each in self.members if each.bot or each.here_until > since]

    @property
    def host(self) -> MemberRow | None:
        return next((each for each in self.present + self.members if each.player_id), None)

    def seat_of(self, player: int | None) -> MemberRow | None:
        return next((each for each in self.members if player and each.player_id == player), None)

    def racer_of(self, player: int | None) -> RacerRow | None:
        seat = self.seat_of(player)
        return next((each for each in self.racers if seat and each.member_id == seat.id), None)

    def public(self) -> dict[str, Any]:
        """The room's fields, without its clocks. docs/protocol.md describes them."""
        room, race, host = self.room, self.room.race, self.host
        seats = [
            {
                "seat": member.id,
                **name,
                "bot": bool(member.bot or member.player__is_bot),
                "host": member is host,
                "connected": bool(member.bot) or member.here_until > self.now,
                "score": member.score,
            }
            for member, name in zip(self.members, _names(self.members, "player__name"), strict=True)
        ]
        return {
            "id": room.code,
            "phase": self.phase,
            "level": room.level,
            "rules": room.rules,
            "format": room.format,
            "round_seconds": room.round_seconds,
            "showdown": self.round and self.round.public(self.now, leaders_among(self.racers)),
            "number": race.number if race else 0,
            "settled": bool(race and race.settled),
            "members": seats,
            "racers": describe(self.racers, seats) if race else [*map(_waiting, seats)],
        }

    def clocks(self) -> dict[str, int | None]:
        race = self.room.race if self.is_racing else None
        instants = {
            "fills_in_ms": self.room.fills_at,
            "starts_in_ms": race and race.starts_at,
            "ends_in_ms": race and race.ends_at,
        }
        return {
            name: max(0, in_ms(at - self.now)) if at else None for name, at in instants.items()
        } | (self.round.clocks(self.now) if self.round else {})


def read_rooms(rooms: Collection[int]) -> list[Snapshot]:
    """A snapshot of each room, in three or four queries however many there are."""
    found = list(Room.objects.filter(pk__in=rooms).select_related("race"))
    showdowns = [room.race.pk for room in found if room.race and room.race.round_seconds]
    rounds: Mapping[Any, Round] = read_rounds(showdowns)
    members = defaultdict(list)
    racers: defaultdict[int | None, list[RacerRow]] = defaultdict(list)
    seats = Member.objects.filter(room__in=rooms).order_by("id")
    for member in map(MemberRow._make, seats.values_list(*MemberRow._fields)):
        members[member.room_id].append(member)
    racing = Racer.objects.filter(race__in=[room.race_id for room in found]).order_by("id")
    for racer in map(RacerRow._make, racing.values_list(*RacerRow._fields)):
        racers[racer.race_id].append(racer)
    now = timezone.now()
    return [
        Snapshot(room, members[room.pk], racers[room.race_id], now, rounds.get(room.race_id))
        for room in found
    ]


def read_moves(snapshots: Sequence[Snapshot]) -> list[Snapshot]:
    """The rooms where a racer has moved since the snapshot, with only their racers refreshed.

    It reads only the rows that have changed, so it can run many times a second.
    """
    known = [
        racer for each in snapshots if each.is_racing and not each.round for racer in each.racers
    ]
    if not known:
        return []
    # In SQL, because the ORM would take longer to build this list than the query takes.
    table, races = Racer._meta.db_table, {int(racer.race_id) for racer in known}
    marks = ",".join(str(racer.id * _VERSIONS + racer.version) for racer in known)
    unseen = RawSQL(
        f"{table}.race_id IN ({','.join(map(str, races))})"
        f" AND {table}.id * {_VERSIONS} + {table}.version NOT IN ({marks})",
        [],
        BooleanField(),
    )
    rows = Racer.objects.filter(unseen).values("id", "race_id", "version", *_PROGRESS)
    moved = {row["id"]: row for row in rows}
    changed, now = {row["race_id"] for row in moved.values()}, timezone.now()

    def updated(racer: RacerRow) -> RacerRow:
        return racer._replace(**moved[racer.id]) if racer.id in moved else racer

    return [
        replace(each, racers=list(map(updated, each.racers)), now=now)
        for each in snapshots
        if each.room.race_id in changed
    ]


def read_room(room: Room) -> Snapshot:
    return read_rooms([room.pk])[0]


def describe(racers: list[RacerRow], seats: Sequence[dict[str, Any]] = ()) -> list[dict[str, Any]]:
    connected = {seat["seat"] for seat in seats if seat["connected"]}
    return [
        {
            "seat": racer.member_id,
            **name,
            "bot": racer.game__player__is_bot,
            "connected": racer.member_id in connected,
            **{field: getattr(racer, field) for field in _PROGRESS},
            "verdict": racer.verdict or None,
        }
        for racer, name in zip(racers, _names(racers, "game__player__name"), strict=True)
    ]


def leaders_among(racers: list[RacerRow]) -> list[dict[str, Any]]:
    """A showdown's racers in order of place. There are none until a round has closed."""
    named = zip(racers, _names(racers, "game__player__name"), strict=True)
    leaders: list[dict[str, Any]] = [
        {"racer": racer.id, **name, "bot": racer.game__player__is_bot}
        | {field: getattr(racer, field) for field in ("place", "cards_left", "thought_ms")}
        for racer, name in named
        if racer.place
    ]
    return sorted(leaders, key=lambda leader: leader["place"])


def _waiting(seat: dict[str, Any]) -> dict[str, Any]:
    who = {key: seat[key] for key in ("seat", "name", "bot", "bot_kind", "bot_number", "connected")}
    return who | dict.fromkeys(_PROGRESS) | {"cards_left": 52}


def _names(rows: Sequence[MemberRow | RacerRow], field: str) -> list[dict[str, Any]]:
    """Each row's name in English, and for the server's bots what a page needs to word it."""
    seen: Counter[str] = Counter()
    names = []
    for row in rows:
        seen[row.bot] += 1
        number = seen[row.bot] if row.bot else None
        name = numbered(BOTS[row.bot], number) if row.bot else getattr(row, field)
        names.append({"name": name, "bot_kind": row.bot or None, "bot_number": number})
    return names
