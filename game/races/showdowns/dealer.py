"""Closing a showdown's rounds, and dealing the next.

Whichever process finds a round due takes a short lease on it, stores each game's deal, and then
stores when the next round opens. No socket shows a deal before that time. If the process dies,
another takes over once the lease runs out, and the log's key makes each deal count once.
"""

import logging
from collections.abc import Collection
from datetime import datetime, timedelta
from functools import lru_cache
from uuid import UUID

from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from game.play.expiry import expire
from game.play.logs import DamagedLogError, catch_up, tails_of
from game.play.models import Game
from game.play.progress import LAST_ROUND, Progress
from game.play.write_path import store
from game.races import bots, ranks
from game.races.models import Race, Racer
from game.races.showdowns.recaps import Recap, as_of
from game.races.showdowns.rounds import Round, in_ms, read_rounds

#: Between rounds, for the recap.
PAUSE = timedelta(seconds=3)
#: A round that is found this late met an outage, so the next leaves this long for reconnecting.
_RECOVERY = timedelta(seconds=5)
_LEASE = timedelta(seconds=5)
#: Past its rounds and pauses, a showdown lasts at most this much longer, however long an outage.
_SLACK = timedelta(minutes=10)
#: A move that was on its way can take the deal's place in a log. The deal then follows it.
_TRIES = 10
#: The games of a larger field are kept in memory from round to round.
_SMALL_FIELD = 16

_logger = logging.getLogger(__name__)


def longest(round_seconds: int) -> timedelta:
    return LAST_ROUND * (timedelta(seconds=round_seconds) + PAUSE) + _SLACK


def advance_showdowns(races: Collection[int]) -> dict[int, Round]:
    """Close each round that is due, and return the round that each showdown has then reached."""
    rounds, changed = read_rounds(races), []
    for each in rounds.values():
        if _take_lease(each):
            changed.append(each.id)
            try:
                _end_round(each)
            except Exception:  # the other showdowns must go on
                _logger.exception("Couldn't end round %d of race %d.", each.round, each.id)
    return rounds | read_rounds(changed)


def _take_lease(due: Round) -> bool:
    now = timezone.now()
    if due.opens_at is None or not due.is_due(now):
        return False
    as_read = Race.objects.filter(
        pk=due.id, round=due.round, opens_at=due.opens_at, dealing_until=due.dealing_until
    )
    closed_at = Coalesce("closed_at", Value(min(now, due.opens_at + due.limit)))
    return bool(as_read.update(closed_at=closed_at, dealing_until=now + _LEASE))


def _end_round(due: Round) -> None:
    race = Race.objects.get(pk=due.id)
    if not (race.round == due.round and race.opens_at and race.closed_at):
        return
    known = _kept_games(race.public_id) if due.people > _SMALL_FIELD else {}
    people = _end_for_people(race, known, in_ms(race.closed_at - race.opens_at))
    if people is None:
        return
    is_last = all(as_of(each, race.round).is_done for each in people)
    played = bots.store_rounds(race, LAST_ROUND if is_last else race.round)
    recap = Recap(LAST_ROUND if is_last else race.round, [*people, *played])
    with transaction.atomic():
        ranks.lock([race.pk])
        still_due = Race.objects.filter(pk=race.pk, opens_at=race.opens_at, settled=False)
        if still_due.exists():
            recap.store_places()
            then = {"opens_at": None} if is_last else _next_round(race.round, race.closed_at)
            still_due.update(recap=recap.fields, dealing_until=None, **then)
    if is_last:
        known.clear()


def _next_round(number: int, closed_at: datetime) -> dict[str, object]:
    now = timezone.now()
    pause = max(PAUSE, _RECOVERY) if now - closed_at > _RECOVERY else PAUSE
    return {"round": number + 1, "opens_at": now + pause, "closed_at": None}


def _end_for_people(
    race: Race, known: dict[int, Progress], lasted_ms: int
) -> list[Progress] | None:
    """Store the step that ends the round in each person's game, unless it is there already."""
    for _ in range(_TRIES):
        games = _read_games(race, known)
        steps = [each.end_round(lasted_ms) for each in games if _is_in_round(each, race.round)]
        stored = store(steps) if steps else []
        known |= {step.game.pk: step for step, is_in in zip(steps, stored, strict=True) if is_in}
        if all(stored):
            return [known[each.game.pk] for each in games]
    return None


def _is_in_round(game: Progress, number: int) -> bool:
    return game.round == number and not (game.closed if number == LAST_ROUND else game.is_done)


def _read_games(race: Race, known: dict[int, Progress]) -> list[Progress]:
    """The people's games as they stand, replaying only what ``known`` lacks."""
    keys = set(Racer.objects.filter(race=race, bot="").values_list("game_id", flat=True))
    new = Game.objects.filter(pk__in=keys - known.keys())
    known |= {game.pk: Progress.opening(game) for game in new}
    games = []
    for key, tail in tails_of([known[key] for key in keys & known.keys()]).items():
        try:
            known[key] = catch_up(known[key], tail)
            games.append(known[key])
        except DamagedLogError:  # it is left out, and verification says why
            expire(Game.objects.filter(pk=key, closed=False))
            Racer.objects.filter(game=key).update(ready_to=LAST_ROUND)
    return games


@lru_cache(maxsize=4)
def _kept_games(race: UUID) -> dict[int, Progress]:
    """A copy may be behind, but never wrong: a log only grows."""
    return {}
