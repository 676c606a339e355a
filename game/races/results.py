"""Closing, verifying and ranking a race that has ended. It is safe to do twice."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.play.expiry import expire
from game.play.models import Ending, Game
from game.play.progress import in_tenths
from game.play.verification import Replay, Verdict
from game.races import ranks
from game.races.bots import store_due_moves
from game.races.models import Race, Racer


def settle(race: Race) -> None:
    now = timezone.now()
    store_due_moves(race.racers.filter(next_ms__isnull=False).values_list("pk", flat=True), now)
    if race.settled or (now < race.ends_at and race.racers.filter(time_ms=None).exists()):
        return
    if now < race.starts_at or not close_games(Game.objects.filter(racer__race=race)):
        return
    racers = list(race.racers.select_related("game__player"))
    for racer in racers:
        verify(racer)
    with transaction.atomic():
        ranks.lock([race.pk])
        if Race.objects.filter(pk=race.pk, settled=False).update(settled=True):
            fields = ["verdict", "reason", "track", "cards_left", "time_ms", "peeked", "undos"]
            Racer.objects.bulk_update(racers, fields)
            # Moving the closing time to now ends the deck's secrecy.
            closed_at = min(timezone.now(), race.ends_at)
            Game.objects.filter(racer__race=race).update(closes_at=closed_at)
            ranks.rank([race.pk])


def close_games(games: QuerySet[Game]) -> bool:
    """Close the games as they stand. Returns False if new moves keep one of them open."""
    return any(expire(games.filter(closed=False)) for _ in range(5))


def verify(racer: Racer, approved: bool = False) -> None:
    """Set the racer's verdict and score from their log, unsaved. An approved game isn't held."""
    game = racer.game
    ending = game.endings.order_by("cards_left", "version").first()
    replay = Replay(game, [ending.version] if ending else [])
    racer.track = replay.track
    racer.verdict, racer.reason = Verdict.REJECTED, replay.broken
    if ending is None:
        return
    # Otherwise an absent racer's time of 0 would beat those who played.
    is_absent = ending.kind == Ending.Kind.EXPIRED and not replay.times_ms
    objection = "They didn't play." if is_absent else ""
    racer.verdict, racer.reason = replay.verdict(
        ending, objection=objection, approved_to=ending.version if approved else 0
    )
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
