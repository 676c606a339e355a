"""Closing, verifying and ranking a race that has ended. It is safe to do twice."""

import json
from collections.abc import Collection
from operator import attrgetter

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.common import sql
from game.play.expiry import expire
from game.play.logs import Log, logs_of
from game.play.models import Ending, Game
from game.play.progress import in_tenths
from game.play.verification import Replay, Verdict
from game.races import ranks
from game.races.bots import store_due_moves
from game.races.models import Race, Racer
from game.races.reasons import REASONS


def settle(race: Race) -> None:
    now = timezone.now()
    store_due_moves(race.racers.filter(next_ms__isnull=False).values_list("pk", flat=True), now)
    is_playing = race.opens_at if race.round_seconds else race.racers.filter(time_ms=None).exists()
    if race.settled or (now < race.ends_at and is_playing):
        return
    if now < race.starts_at or not close_games(Game.objects.filter(racer__race=race)):
        return
    racers = list(race.racers.select_related("game__player"))
    verify(racers)
    with transaction.atomic():
        ranks.lock([race.pk])
        unsettled = Race.objects.filter(pk=race.pk, settled=False)
        # A showdown whose rounds never ran out was cut short by an outage.
        unsettled.filter(opens_at__isnull=False).update(is_rated=False)
        if unsettled.update(settled=True):
            fields = [
                "verdict",
                "reason",
                "reason_code",
                "cards_left",
                "time_ms",
                "peeked",
                "undos",
            ]
            rows = [(r.game_id, *attrgetter(*fields)(r), json.dumps(r.track)) for r in racers]
            sql.update(Racer, "game", [*fields, "track"], rows)
            # Moving the closing time to now ends the deck's secrecy.
            closed_at = min(timezone.now(), race.ends_at)
            Game.objects.filter(racer__race=race).update(closes_at=closed_at)
            ranks.rank([race.pk])


def close_games(games: QuerySet[Game]) -> bool:
    """Close the games as they stand. Returns False if new moves keep one of them open."""
    return any(expire(games.filter(closed=False)) for _ in range(5))


def verify(racers: Collection[Racer], approved: bool = False) -> None:
    """Set each racer's verdict and score from their log, unsaved. An approved game isn't held."""
    games = [racer.game for racer in racers]
    worst_first = Ending.objects.filter(game__in=games).order_by("-cards_left", "-version")
    best, logs = {ending.game_id: ending for ending in worst_first}, logs_of(games)
    for racer in racers:
        _verify(racer, best.get(racer.game_id), logs[racer.game_id], approved)


def _verify(racer: Racer, ending: Ending | None, log: Log, approved: bool) -> None:
    replay = Replay(racer.game, [ending.version] if ending else [], log)
    racer.track = replay.track
    racer.set_verdict(Verdict.REJECTED, replay.broken)
    if ending is None:
        return
    # Otherwise an absent racer's time of 0 would beat those who played.
    if racer.game.policy.lockstep:
        is_absent = not (replay.was_played or racer.bot)
    else:
        is_absent = ending.kind == Ending.Kind.EXPIRED and not replay.was_played
    objection = REASONS("absent") if is_absent else ""
    approved_to = ending.version if approved else 0
    racer.set_verdict(*replay.verdict(ending, objection=objection, approved_to=approved_to))
    if racer.verdict == Verdict.REJECTED:
        return
    # They may have undone their best ending, and played on to a worse one.
    racer.track = [
        *(at for at in replay.track if at[0] < ending.at_ms),
        (ending.at_ms, ending.cards_left),
    ]
    history = replay.reached[ending.version].history
    racer.cards_left, racer.time_ms = ending.cards_left, in_tenths(ending.at_ms)
    racer.peeked, racer.undos = history.peeked, history.undos
