"""Starting a race: the first of a room, a rematch, or a quick race whose wait is over."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from game.bot import Level
from game.common.refusals import RefusedError
from game.common.task_queue import enqueue
from game.deals import spares
from game.deals.tasks import keep_ahead
from game.engine import RULE_SETS
from game.players.models import Player
from game.races import rooms
from game.races.models import Format, Member, Room
from game.races.snapshots import Snapshot, read_room
from game.races.starting_lines import Starter, create_race, disguised_deck, fillers_for

COUNTDOWN = timedelta(seconds=5)

_logger = logging.getLogger(__name__)


def start(room: Room, player: Player) -> None:
    def check(now: Snapshot) -> None:
        rooms.check_host(now, player)
        if now.phase != "lobby" or now.room.fills_at:
            raise RefusedError(
                _("A quick race starts by itself.")
                if now.room.fills_at
                else _("The race has already started.")
            )

    _start_if(check, room, player)


def rematch(room: Room, player: Player) -> None:
    """Any member may start one, so that an absent host holds nobody up."""

    def check(now: Snapshot) -> None:
        if not now.seat_of(player.pk):
            raise RefusedError(_("Join the room first."), 403)
        if now.phase != "finished":
            raise RefusedError(_("There can be a rematch once the race has ended."))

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
            for kind in fillers_for(people)[:spare]:
                Member.objects.create(room=room, bot=kind, here_until=now.now)
            if len((filled := read_room(room)).present) > 1:
                _deal(filled, now.room.quick_seed, is_quick=True)


def _start_if(check: Callable[[Snapshot], None], room: Room, player: Player) -> None:
    def ready(now: Snapshot) -> tuple[str, str]:
        check(now)
        if len(now.present) < 2:
            raise RefusedError(_("A race takes two. Wait for a friend, or add a bot."))
        return now.room.level, now.room.rules

    with rooms.changing_room(room, player) as now:
        level, rules = ready(now)
    # Finding a deal can take a while, so no lock is held for it.
    seed = spares.take_fresh_seed(Level(level), RULE_SETS[rules])
    enqueue(keep_ahead)
    with rooms.changing_room(room) as now:
        if ready(now) != (level, rules):
            raise RefusedError(_("The level or rules have just changed. Start again."))
        _deal(now, seed)


def _deal(now: Snapshot, seed: str, is_quick: bool = False) -> None:
    room = now.room
    is_showdown = room.format == Format.SHOWDOWN
    race = create_race(
        [Starter(member.player_id, member.bot, member.id) for member in now.present],
        {"deck": disguised_deck(seed), "rules": room.rules, "level": room.level},
        timezone.now() + COUNTDOWN,
        room.round_seconds if is_showdown else None,
        room=room,
        number=room.race.number + 1 if room.race else 1,
        is_rated=is_quick and is_showdown,
    )
    Room.objects.filter(pk=room.pk).update(race=race, used_at=now.now)
