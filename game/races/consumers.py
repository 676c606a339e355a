"""The room socket. Keeping it open also tells the room that its player is there."""

import io
from datetime import timedelta

from django.core.handlers.asgi import ASGIRequest
from django.utils import timezone

from game.common.feeds import Feed, FeedConsumer, State, Watchers
from game.races import rooms
from game.races.access import find_room
from game.races.lifecycle import advance_rooms, due_bots
from game.races.snapshots import Snapshot, read_moves

_TICK_SECONDS = 0.1
#: How often a whole room is read. On the ticks between, only its racers' moves are read.
_TICKS_IN_A_LOBBY, _TICKS_IN_A_RACE = 3, 15
#: Racing rooms are read in this many groups, so that no one tick reads them all.
_GROUPS = 3
_HERE_FOR = timedelta(seconds=25)
_RENEW_WITHIN = timedelta(seconds=15)
#: A player counts as there for this long after their socket closes, while the next page loads.
_LINGER = timedelta(seconds=2)

#: (room, player) pairs.
_Seats = set[tuple[int, int | None]]


class _RoomTicker:
    def __init__(self) -> None:
        self._tick = 0
        self._snapshots: dict[int, Snapshot] = {}
        self._seats: _Seats = set()

    def advance(self, watchers: Watchers) -> dict[int, State]:
        """Do what is due in the watched rooms, and return the state of each that was read."""
        self._tick += 1
        seats = {(room, each.player) for room, sockets in watchers.items() for each in sockets}
        left = self._seats - seats
        due = {room for room, _ in left}
        due |= {room for room, sockets in watchers.items() if self._is_due(room, sockets)}
        known = {room: self._snapshots[room] for room in watchers.keys() - due}

        moved = read_moves(list(known.values()))
        whole = advance_rooms(due) if due else []
        _mark_presence(whole, seats, left)

        fresh = {each.room.pk: each for each in moved + whole}
        self._snapshots, self._seats = known | fresh, seats
        return {room: _state_of(fresh.get(room)) for room in due | fresh.keys()}

    def _is_due(self, room: int, sockets: frozenset["RoomConsumer"]) -> bool:
        last = self._snapshots.get(room)
        if last is None or not all(each.has_state for each in sockets):
            return True
        if last.phase != "running" or last.round:
            return self._tick % _TICKS_IN_A_LOBBY == 0
        turn = room % _GROUPS * _TICKS_IN_A_RACE // _GROUPS
        return self._tick % _TICKS_IN_A_RACE == turn or bool(due_bots(last, timezone.now()))


def _mark_presence(snapshots: list[Snapshot], here: _Seats, left: _Seats) -> None:
    people = [member for each in snapshots for member in each.members if member.player_id]
    soon = timezone.now() + _RENEW_WITHIN
    staying = [m.id for m in people if (m.room_id, m.player_id) in here and m.here_until < soon]
    leaving = [m.id for m in people if (m.room_id, m.player_id) in left]
    for members, lasting in ((staying, _HERE_FOR), (leaving, _LINGER)):
        if members:
            rooms.mark_here(members, lasting)


def _state_of(room: Snapshot | None) -> State:
    if room is None or room.is_expired:
        return State({}, is_last=True)
    return State(room.public(), room.clocks())


class RoomConsumer(FeedConsumer):
    feed = Feed("race", _RoomTicker().advance, _TICK_SECONDS, bulky=["members"])

    def find_topic(self) -> int:
        # The limit on wrong codes finds the visitor's address as it does for a page.
        request = ASGIRequest({**self.scope, "method": "GET"}, io.BytesIO())
        request.user = self.scope["user"]  # type: ignore[assignment]
        self.player = request.user.pk
        return find_room(request, self.scope["url_route"]["kwargs"]["code"]).room.pk
