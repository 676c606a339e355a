"""Closing, verifying and ranking a race that has ended. It is safe to do twice."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from game.play import checking, notices
from game.play.models import Game
from game.play.reading import DamagedLogError, load
from game.play.writing import store
from game.races._bots import play_due
from game.races.models import Member, Race, Racer


def settle(race: Race) -> None:
    now = timezone.now()
    play_due(race.racers.filter(next_ms__isnull=False).values_list("pk", flat=True), now)
    if race.settled or (now < race.ends_at and race.racers.filter(time_ms=None).exists()):
        return
    if now < race.starts_at or not _close_games(race):
        return
    racers = list(race.racers.select_related("game__player"))
    for racer in racers:
        _verify(racer)
    with transaction.atomic():
        if Race.objects.filter(pk=race.pk, settled=False).update(settled=True):
            fields = ["verdict", "reason", "track", "cards_left", "time_ms", "peeked", "undos"]
            Racer.objects.bulk_update(racers, fields)
            # With that, its deck stops being a secret.
            Game.objects.filter(racer__race=race).update(closes_at=min(now, race.ends_at))
            rank(race)


@transaction.atomic
def rank(race: Race) -> None:
    """Fewest cards left, then least time. Each scores a point for every rival behind them."""
    racers = list(race.racers.select_for_update().order_by("pk"))
    scores = {
        racer: (racer.cards_left, racer.time_ms or 0)
        for racer in racers
        if racer.verdict == Racer.Verdict.VERIFIED
    }
    for racer, score in scores.items():
        points = len(racers) - sum(other <= score for other in scores.values())
        Member.objects.filter(pk=racer.member_id or 0).update(
            score=F("score") + points - racer.points
        )
        racer.rank, racer.points = 1 + sum(other < score for other in scores.values()), points
    Racer.objects.bulk_update(scores, ["rank", "points"])


def _close_games(race: Race) -> bool:
    """Says False if a last move got in first. The next try will find it."""
    steps = []
    for game in Game.objects.filter(racer__race=race, closed=False):
        try:
            steps += [each.expire() for each in [load(game)] if not each.closed]
        except DamagedLogError:  # verification will say so
            Game.objects.filter(pk=game.pk).update(closed=True)
    stored = store(steps)
    notices.send({step.game.pk: None for step in steps})
    return all(stored)


def _verify(racer: Racer) -> None:
    game = racer.game
    ending = game.endings.order_by("cards_left", "version").first()
    replay = checking.Replay(game, [ending.version] if ending else [])
    racer.track = replay.track
    racer.verdict, racer.reason = Racer.Verdict.REJECTED, replay.broken
    if ending is None:
        return
    # Every race's deal is proven winnable, so there is no better score to rule out.
    racer.reason = replay.fault(ending, best=None)
    if racer.reason:
        return
    history = replay.reached[ending.version].history
    racer.cards_left, racer.time_ms = ending.cards_left, ending.at_ms - ending.at_ms % 100
    racer.verdict, racer.peeked, racer.undos = Racer.Verdict.VERIFIED, history.peeked, history.undos
    burst = None if game.player.is_bot else checking.first_burst(replay.times_ms, 0)
    if burst and burst.last <= ending.version:
        racer.verdict, racer.reason = Racer.Verdict.HELD, burst.reason
