"""The API's routes for races. Each gives the room as it then stands."""

from collections.abc import Callable
from typing import Any, Literal

from django.http import HttpRequest
from ninja import Field, Router, Schema

from game.common.links import site_path
from game.play.api import GameLinks
from game.play.models import Game
from game.players.guests import ensure_player
from game.races import new_races, rooms
from game.races.access import caller, find_room
from game.races.lifecycle import advance_rooms
from game.races.models import LEAST_ROUND_SECONDS, MOST_ROUND_SECONDS, Room
from game.races.showdowns.schemas import Kind, Named, Showdown
from game.races.snapshots import Phase

router = Router(tags=["races"])

FormatName = Literal["race", "showdown"]
_Json = dict[str, Any]


class Choices(Schema):
    model_config = {"extra": "forbid"}

    level: Literal["easy", "medium", "hard"] | None = None
    rules: Literal["standard", "full-stock", "aces-only"] | None = None
    format: FormatName | None = None
    round_seconds: int | None = Field(None, ge=LEAST_ROUND_SECONDS, le=MOST_ROUND_SECONDS)


class QuickChoice(Schema):
    format: FormatName = "race"


class NewRoom(Choices):
    bots: list[Kind] = Field([], max_length=rooms.SEATS - 1)


class NewBot(Schema):
    bot: Kind


class Seat(Named):
    seat: int
    host: bool
    connected: bool
    score: int = Field(description="How many rivals they have finished ahead of, in this room.")


class Rival(Named):
    seat: int | None = Field(description="Null if they have left the room.")
    connected: bool
    state: Literal["playing", "stuck", "won", "finished"] | None
    cards_left: int
    round: int | None
    undos: int | None
    peeked: bool | None
    time_ms: int | None
    rank: int | None = Field(description="Null until the race is settled, or if not verified.")
    verdict: Literal["verified", "rejected", "held"] | None


class RoomState(Schema):
    id: str
    url: str
    socket: str
    phase: Phase
    level: str
    rules: str
    format: FormatName = Field(description="Of the next race. The latest one's is in `showdown`.")
    round_seconds: int
    showdown: Showdown | None = Field(description="Null unless the latest race is a showdown.")
    opens_in_ms: int | None = None
    closes_in_ms: int | None = None
    number: int = Field(description="Of the latest race. It is 0 in the lobby.")
    settled: bool
    fills_in_ms: int | None
    starts_in_ms: int | None
    ends_in_ms: int | None
    members: list[Seat]
    racers: list[Rival]
    seat: int | None = Field(description="Your own.")
    game: GameLinks | None = Field(description="Your own game in the latest race.")


@router.post("races", response=RoomState, operation_id="create_race")
def create(request: HttpRequest, body: NewRoom | None = None) -> _Json:
    chosen = body.model_dump(exclude_none=True) if body else {}
    return _advance_and_describe(request, rooms.create(ensure_player(request), **chosen))


@router.post("races/quick", response=RoomState, operation_id="quick_race")
def quick(request: HttpRequest, body: QuickChoice | None = None) -> _Json:
    """Join whoever is waiting. Bots fill in after ten seconds."""
    room = rooms.quick_race(ensure_player(request), (body or QuickChoice()).format)
    return _advance_and_describe(request, room)


@router.get("races/{code}", response=RoomState, operation_id="get_race")
def race(request: HttpRequest, code: str) -> _Json:
    """The room as it stands. A member who asks counts as present for a minute."""
    found = find_room(request, code)
    seat = found.seat_of(request.user.pk)
    if seat and seat.here_until < found.now + rooms.REQUEST_LASTS / 2:
        rooms.mark_here([seat.id])
    return _advance_and_describe(request, found.room)


@router.post("races/{code}/join", response=RoomState, operation_id="join_race")
def join(request: HttpRequest, code: str) -> _Json:
    room = find_room(request, code).room
    rooms.join(room, ensure_player(request))
    return _advance_and_describe(request, room)


@router.post("races/{code}/leave", response=RoomState, operation_id="leave_race")
def leave(request: HttpRequest, code: str) -> _Json:
    return _run(rooms.leave, request, code)


@router.post("races/{code}/start", response=RoomState, operation_id="start_race")
def start(request: HttpRequest, code: str) -> _Json:
    return _run(new_races.start, request, code)


@router.post("races/{code}/rematch", response=RoomState, operation_id="rematch")
def rematch(request: HttpRequest, code: str) -> _Json:
    return _run(new_races.rematch, request, code)


@router.post("races/{code}/settings", response=RoomState, operation_id="configure_race")
def configure(request: HttpRequest, code: str, body: Choices) -> _Json:
    return _run(rooms.configure, request, code, **body.model_dump(exclude_none=True))


@router.post("races/{code}/bots", response=RoomState, operation_id="add_bot")
def add_bot(request: HttpRequest, code: str, body: NewBot) -> _Json:
    return _run(rooms.add_bot, request, code, kind=body.bot)


@router.delete("races/{code}/bots/{seat}", response=RoomState, operation_id="remove_bot")
def remove_bot(request: HttpRequest, code: str, seat: int) -> _Json:
    return _run(rooms.remove_bot, request, code, seat=seat)


def _run(command: Callable[..., None], request: HttpRequest, code: str, **more: Any) -> _Json:
    room = find_room(request, code).room
    command(room, caller(request), **more)
    return _advance_and_describe(request, room)


def _advance_and_describe(request: HttpRequest, room: Room) -> _Json:
    (now,) = advance_rooms([room.pk])
    seat, racer = now.seat_of(request.user.pk), now.racer_of(request.user.pk)
    return {
        **now.public(),
        **now.clocks(),
        "url": room.get_absolute_url(),
        "socket": site_path(f"/ws/races/{room.code}/"),
        "seat": seat and seat.id,
        "game": racer and GameLinks.of(Game.objects.get(pk=racer.game_id)),
    }
