"""Starting a race: the first of a room, a rematch, or a quick race whose wait is over."""

import logging
import secrets
from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from game.bot import Level
from game.common.refusals import RefusedError
from game.common.task_queue import enqueue
from game.deals import spares
from game.deals.tasks import keep_ahead
from game.engine import RULE_SETS, format_deck, shuffle
from game.play.models import Game
from game.play.modes import Mode
from game.players.bots import ensure_bot
from game.players.models import Player
from game.races import rooms
from game.races.bots import write_script
from game.races.models import Member, Race, Racer, Room
from game.races.snapshots import Snapshot, read_room

COUNTDOWN = timedelta(seconds=5)
LONGEST = timedelta(minutes=5)
#: A quick race takes bots in this order, until it has four racers.
_FILLERS = ["casual", "expert", "novice"]

_logger = logging.getLogger(__name__)


def start(room: Room, player: Player) -> None:
    def check(now: Snapshot) -> None:
        rooms.check_host(now, player)
        if now.phase != "lobby" or now.room.fills_at:
            raise RefusedError(
                "A quick race starts by itself."
                if now.room.fills_at
                else "The race has already started."
            )

    _start_if(check, room, player)


def rematch(room: Room, player: Player) -> None:
    """Any member may start one, so that an absent host holds nobody up."""

    def check(now: Snapshot) -> None:
        if not now.seat_of(player.pk):
            raise RefusedError("Join the room first.", 403)
        if now.phase != "finished":
            raise RefusedError("There can be a rematch once the race has ended.")

    _start_if(check, room, player)


def fill_and_start(room: Room) -> None:
    """Add bots to a quick race and start it. A fault is only logged, so other rooms go on."""
    try:
        _fill_and_start(room)
    except Exception:
        _logger.exception("Couldn't start a quick race.")


def _fill_and_start(room: Room) -> None:
    with rooms.changing_room(room) as now:
        if now.room.fills_at is None or now.room.fills_at > now.now:
            return
        Room.objects.filter(pk=room.pk).update(fills_at=None, gathering=False, quick_seed="")
        if people := len(now.present):
            spare = rooms.SEATS - len(now.members)
            for kind in _FILLERS[: max(0, min(spare, len(_FILLERS) + 1 - people))]:
                Member.objects.create(room=room, bot=kind, here_until=now.now)
            if len((filled := read_room(room)).present) > 1:
                _deal(filled, now.room.quick_seed)


def _start_if(check: Callable[[Snapshot], None], room: Room, player: Player) -> None:
    def ready(now: Snapshot) -> tuple[str, str]:
        check(now)
        if len(now.present) < 2:
            raise RefusedError("A race takes two. Wait for a friend, or add a bot.")
        return now.room.level, now.room.rules

    with rooms.changing_room(room, player) as now:
        level, rules = ready(now)
    # Finding a deal can take a while, so no lock is held for it.
    seed = spares.take_fresh_seed(Level(level), RULE_SETS[rules])
    enqueue(keep_ahead)
    with rooms.changing_room(room) as now:
        if ready(now) != (level, rules):
            raise RefusedError("The level or rules have just changed. Start again.")
        _deal(now, seed)


def _deal(now: Snapshot, seed: str) -> None:
    room, starts_at = now.room, timezone.now() + COUNTDOWN
    race = Race.objects.create(
        room=room,
        number=room.race.number + 1 if room.race else 1,
        starts_at=starts_at,
        ends_at=starts_at + LONGEST,
    )
    # Renaming the suits changes nothing in play, and disguises a deal that has been seen before.
    suits = "".join(secrets.SystemRandom().sample("CDHS", 4))
    deck = format_deck(shuffle(seed)).translate(str.maketrans("CDHS", suits))
    for member in now.present:
        game = Game.objects.create(
            player_id=member.player_id or ensure_bot(member.bot).pk,
            mode=Mode.RACE,
            deck=deck,
            rules=room.rules,
            level=room.level,
            started_at=race.starts_at,
            closes_at=race.ends_at,
        )
        script = write_script(member.bot, game) if member.bot else []
        Racer.objects.create(
            race=race,
            member_id=member.id,
            game=game,
            bot=member.bot,
            script=script,
            next_ms=script[0][1] if script else None,
        )
    Room.objects.filter(pk=room.pk).update(race=race, used_at=now.now)
