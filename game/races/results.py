"""Closing, verifying and ranking a race that has ended. It is safe to do twice."""

from django.db import transaction
from django.db.models import Count, F, QuerySet
from django.utils import timezone

from game.play.expiry import expire
from game.play.models import Ending, Game
from game.play.progress import in_tenths
from game.play.verification import Replay, Verdict
from game.players.models import Player
from game.races.bots import store_due_moves
from game.races.models import Member, Race, Racer, Room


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
        lock(race)
        if Race.objects.filter(pk=race.pk, settled=False).update(settled=True):
            fields = ["verdict", "reason", "track", "cards_left", "time_ms", "peeked", "undos"]
            Racer.objects.bulk_update(racers, fields)
            # Moving the closing time to now ends the deck's secrecy.
            closed_at = min(timezone.now(), race.ends_at)
            Game.objects.filter(racer__race=race).update(closes_at=closed_at)
            rank(race)


@transaction.atomic
def rank(race: Race) -> None:
    """Fewest cards left, then least time. Each scores a point for every rival behind them.

    Call it again whenever a racer is ruled on, banned, let back, merged or deleted.
    """
    lock(race)
    settled = race.racers.filter(race__settled=True).select_related("game__player")
    racers = list(settled.order_by("cards_left", "time_ms", "pk"))
    scores: dict[Racer, tuple[int, int]] = {}
    for racer in (each for each in racers if each.verdict == Verdict.VERIFIED):
        if not racer.player.is_active:
            racer.reason = "A moderator has banned this player."
        elif not all(_are_rivals(racer, other) for other in scores):
            racer.reason = "This player has a better game in this race."
        else:
            racer.reason, scores[racer] = "", (racer.cards_left, racer.time_ms or 0)
    for racer in racers:
        racer.rank, points = None, 0
        if score := scores.get(racer):
            racer.rank = 1 + sum(other < score for other in scores.values())
            rivals = (other for other in racers if _are_rivals(racer, other))
            points = sum(other not in scores or scores[other] > score for other in rivals)
        if racer.member_id and (gain := points - racer.points):
            Member.objects.filter(pk=racer.member_id).update(score=F("score") + gain)
        racer.points = points
    Racer.objects.bulk_update(racers, ["reason", "rank", "points"])


def races_of(racers: QuerySet[Racer]) -> QuerySet[Race]:
    """Their races, in the order in which rooms are locked."""
    return Race.objects.filter(pk__in=racers.values("race")).order_by("room_id", "pk")


def rank_after_merge(account: Player) -> None:
    """Rank the races in which the account has two games, as it does if its guest raced it."""
    entered = Racer.objects.filter(game__player=account).values("race").annotate(games=Count("pk"))
    for race in races_of(Racer.objects.filter(race__in=entered.filter(games__gt=1).values("race"))):
        rank(race)


def close_games(games: QuerySet[Game]) -> bool:
    """Close the games as they stand. Returns False if new moves keep one of them open."""
    return any(expire(games.filter(closed=False)) for _ in range(5))


def lock(race: Race) -> None:
    """Lock the room before any member or racer, as the room's commands do, to avoid deadlock."""
    if race.room_id:
        list(Room.objects.filter(pk=race.room_id).select_for_update(no_key=True))
    list(Race.objects.filter(pk=race.pk).select_for_update(no_key=True))  # it may have no room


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


def _are_rivals(racer: Racer, other: Racer) -> bool:
    """Two of the server's bots may share a player. A person has two games only after a merge."""
    return racer != other and bool(racer.bot or racer.player != other.player)
