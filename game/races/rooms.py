"""Finding a room, and every change to who is in it. Each change locks the room first."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import F, Value
from django.utils import timezone
from django.utils.translation import gettext as _

from game.bot import Level
from game.common import rate_limits
from game.common.refusals import RefusedError
from game.common.task_queue import enqueue
from game.deals import spares
from game.deals.tasks import keep_ahead
from game.engine import STANDARD
from game.play.models import Game
from game.players.models import Player
from game.races.models import CODE_LENGTH, Format, Member, Race, Racer, Room
from game.races.results import close_games
from game.races.snapshots import Snapshot, read_room

SEATS = 8
QUICK_WAIT = timedelta(seconds=10)
#: How long an HTTP request keeps a member present, for clients that have no socket.
REQUEST_LASTS = timedelta(seconds=60)

_GIVES_UP_SEAT_AFTER = timedelta(minutes=2)


def find(text: str) -> Snapshot | None:
    """The room of a code, however it was typed, or of a link, whatever came with it."""
    link = re.search(r".*/races/([\w-]+)", text, re.IGNORECASE)
    code = re.sub(r"[\s/-]", "", link[1] if link else text).upper()
    is_code = re.fullmatch(f"[0-9A-Z]{{{CODE_LENGTH}}}", code)
    room = Room.objects.filter(code=code).first() if is_code else None
    return read_room(room) if room else None


@contextmanager
def changing_room(room: Room, by: Player | None = None) -> Iterator[Snapshot]:
    """Lock the room for a transaction, mark ``by`` as present, and yield its snapshot."""
    with transaction.atomic():
        if not Room.objects.filter(pk=room.pk).select_for_update(no_key=True):
            raise RefusedError(_("This room has closed."), 410)
        if by:
            mark_here(Member.objects.filter(room=room, player=by).values_list("pk", flat=True))
        yield read_room(room)


@transaction.atomic
def mark_here(members: Collection[int], lasting: timedelta = REQUEST_LASTS) -> None:
    now = timezone.now()
    # Lock the rooms in order, so that two processes can't deadlock.
    held = Room.objects.filter(pk__in=Member.objects.filter(pk__in=members).values("room"))
    locked_rooms = held.order_by("pk").select_for_update(no_key=True).values_list("pk", flat=True)
    Room.objects.filter(pk__in=list(locked_rooms)).update(used_at=now)
    Member.objects.filter(pk__in=members).update(here_until=now + lasting)


@transaction.atomic
def create(player: Player, bots: Sequence[str] = (), **settings: object) -> Room:
    _count_room(player)
    room = Room.objects.create(used_at=timezone.now(), **settings)
    join(room, player)
    for kind in bots:
        add_bot(room, player, kind)
    return room


def quick_race(player: Player, format: str = Format.RACE) -> Room:
    """Join the quick race of that format that is gathering players, or open one."""
    for _attempt in range(3):
        for waiting in Room.objects.filter(gathering=True, format=format):
            with changing_room(waiting) as now:
                has_seat = now.seat_of(player.pk) or len(now.members) < SEATS
                if has_seat and now.room.fills_at and now.room.fills_at > now.now:
                    join(now.room, player)
                    return now.room
                Room.objects.filter(pk=now.room.pk).update(gathering=False)
        _count_room(player, only_check=True)
        seed = spares.take_fresh_seed(Level.EASY, STANDARD)
        enqueue(keep_ahead)
        try:
            fills_at = timezone.now() + QUICK_WAIT
            return create(player, format=format, gathering=True, fills_at=fills_at, quick_seed=seed)
        except IntegrityError:
            continue  # someone else has just begun to wait
    raise RefusedError(_("The quick races are busy. Try again."))


def join(room: Room, player: Player) -> None:
    """Take a seat. During a race, the seat is for the next one."""
    with changing_room(room, player) as now:
        if not now.seat_of(player.pk):
            _make_space(now)
            Member.objects.create(room=room, player=player, here_until=now.now + REQUEST_LASTS)
            Room.objects.filter(pk=room.pk).update(used_at=now.now)


def leave(room: Room, player: Player) -> None:
    """A game in the race under way is scored as it stands, so that nobody waits for it."""
    with changing_room(room) as now:
        racer = now.racer_of(player.pk)
        Member.objects.filter(room=room, player=player).delete()
    if racer:
        close_games(Game.objects.filter(pk=racer.game_id))


def add_bot(room: Room, host: Player, kind: str) -> None:
    with _as_host(room, host) as now:
        _make_space(now)
        Member.objects.create(room=room, bot=kind, here_until=now.now)


def remove_bot(room: Room, host: Player, seat: int) -> None:
    with _as_host(room, host) as now:
        if not any(member.id == seat and member.bot for member in now.members):
            raise RefusedError(_("No bot has that seat."), 404)
        Member.objects.filter(pk=seat).delete()


def configure(room: Room, host: Player, **settings: object) -> None:
    with _as_host(room, host):
        Room.objects.filter(pk=room.pk).update(**settings)


def check_host(now: Snapshot, player: Player) -> None:
    if not now.host or now.host.player_id != player.pk:
        raise RefusedError(_("Only the room’s host can do that."), 403)


def own_room(player: int | None, race: Race) -> Room | None:
    """The race's room, if ``player`` still has a seat in it. Its ``raced`` is the race's number."""
    seated = Room.objects.filter(races=race, members__player=player)
    return seated.annotate(raced=Value(race.number)).first() if player else None


def has_space(now: Snapshot) -> bool:
    return len(now.members) < SEATS or bool(_deserted_seats(now))


def transfer_seats(guest: Player, account: Player) -> None:
    """Give ``account`` the guest's seats. Where both sit in one room, the two seats become one."""
    for seat in Member.objects.filter(player=guest):
        if other := Member.objects.filter(room=seat.room_id, player=account).first():
            raced = Racer.objects.filter(member=seat)
            raced.exclude(race__racers__member=other).update(member=other)
            close_games(Game.objects.filter(racer__in=raced))
            Member.objects.filter(pk=other.pk).update(score=F("score") + seat.score)
            seat.delete()
    Member.objects.filter(player=guest).update(player=account)


def _count_room(player: Player, only_check: bool = False) -> None:
    reason = _("You may make 60 rooms an hour.")
    rate_limits.count("60/hour", "rooms", player.pk, reason, only_check)


@contextmanager
def _as_host(room: Room, player: Player) -> Iterator[Snapshot]:
    with changing_room(room, player) as now:
        check_host(now, player)
        if now.is_racing or now.room.fills_at:
            raise RefusedError(_("That can only be changed between races."))
        yield now


def _make_space(now: Snapshot) -> None:
    if not has_space(now):
        raise RefusedError(_("This room is full. It has %(seats)s seats.") % {"seats": SEATS})
    if len(now.members) >= SEATS:
        Member.objects.filter(pk=_deserted_seats(now)[0]).delete()


def _deserted_seats(now: Snapshot) -> list[int]:
    racing = {racer.member_id for racer in now.racers} if now.is_racing else set()
    people = [each for each in now.members if each.player_id and each.id not in racing]
    return [each.id for each in people if now.now - each.here_until > _GIVES_UP_SEAT_AFTER]
