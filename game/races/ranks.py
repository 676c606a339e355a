"""Ranking settled races. A ban or a deletion may touch hundreds, so they are ranked together."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import groupby
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, F, QuerySet

from game.play.verification import Verdict
from game.players.models import Player
from game.races.models import Member, Race, Racer, Room


class _Place(NamedTuple):
    reason: str
    rank: int | None
    points: int


class _Row(NamedTuple):
    """A racer, with everything that their place depends on. The names are the ORM's lookups."""

    id: int
    race_id: int
    member_id: int | None
    bot: str
    verdict: str
    cards_left: int
    time_ms: int | None
    reason: str
    rank: int | None
    points: int
    game__player_id: int
    game__player__is_active: bool


@transaction.atomic
def rank(races: Collection[int]) -> None:
    """Call it again whenever a racer is ruled on, banned, let back, merged or deleted."""
    lock(races)
    settled = Racer.objects.filter(race__in=races, race__settled=True)
    rows = settled.order_by("race_id", "cards_left", "time_ms", "pk").values_list(*_Row._fields)
    changes: defaultdict[_Place, list[int]] = defaultdict(list)
    gains: Counter[int] = Counter()
    for _, racers in groupby(map(_Row._make, rows), lambda row: row.race_id):
        for racer, place in _places(list(racers)):
            if place != (racer.reason, racer.rank, racer.points):
                changes[place].append(racer.id)
            if racer.member_id:
                gains[racer.member_id] += place.points - racer.points
    for member, gain in gains.items():
        if gain:
            Member.objects.filter(pk=member).update(score=F("score") + gain)
    for place, ids in changes.items():
        Racer.objects.filter(pk__in=ids).update(**place._asdict())


def races_of(racers: QuerySet[Racer]) -> set[int]:
    return set(racers.values_list("race_id", flat=True))


def rank_after_merge(account: Player) -> None:
    """Rank the races in which the account has two games, as it does if its guest raced it."""
    entered = Racer.objects.filter(game__player=account).values("race").annotate(games=Count("pk"))
    rank([each["race"] for each in entered.filter(games__gt=1)])


def remove(racers: QuerySet[Racer]) -> None:
    """Delete these racers, and rank those who are left."""
    if races := races_of(racers):
        lock(races)
        racers.delete()
        rank(races)


def lock(races: Collection[int]) -> None:
    """Lock the rooms before any member or racer, as the rooms' commands do, to avoid deadlock."""
    chosen = Race.objects.filter(pk__in=races)
    rooms = Room.objects.filter(pk__in=chosen.values("room"))
    for rows in (rooms, chosen):  # a race may have no room
        list(rows.order_by("pk").select_for_update(no_key=True).values_list("pk"))


def _places(racers: list[_Row]) -> Iterator[tuple[_Row, _Place]]:
    """Fewest cards left, then least time. Each scores a point for every rival behind them."""
    scores: dict[_Row, tuple[int, int]] = {}
    for racer in racers:
        if racer.verdict != Verdict.VERIFIED:
            yield racer, _Place(racer.reason, None, 0)
        elif not racer.game__player__is_active:
            yield racer, _Place("A moderator has banned this player.", None, 0)
        elif not all(_are_rivals(racer, other) for other in scores):
            yield racer, _Place("This player has a better game in this race.", None, 0)
        else:
            scores[racer] = (racer.cards_left, racer.time_ms or 0)
    for racer, score in scores.items():
        ahead = sum(other < score for other in scores.values())
        rivals = (other for other in racers if _are_rivals(racer, other))
        points = sum(other not in scores or scores[other] > score for other in rivals)
        yield racer, _Place("", 1 + ahead, points)


def _are_rivals(racer: _Row, other: _Row) -> bool:
    """Two of the server's bots may share a player. A person has two games only after a merge."""
    return racer != other and bool(racer.bot or racer.game__player_id != other.game__player_id)
