"""Ranking settled races. A ban or a deletion may touch hundreds, so they are ranked together."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import groupby
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, F, QuerySet

from game.common import sql
from game.play.reasons import Reason
from game.play.verification import Verdict
from game.players.models import Player
from game.races.models import Member, Race, Racer, Room
from game.races.reasons import REASONS


class _Place(NamedTuple):
    reason: str
    reason_code: str
    rank: int | None
    points: int


class _Row(NamedTuple):
    """A racer, with everything that their place depends on. The names are the ORM's lookups."""

    id: int
    race_id: int
    game_id: int
    member_id: int | None
    bot: str
    verdict: str
    cards_left: int
    time_ms: int | None
    reason: str
    reason_code: str
    rank: int | None
    points: int
    game__player_id: int
    game__player__is_active: bool

    @property
    def score(self) -> tuple[int, int]:
        return self.cards_left, self.time_ms or 0

    @property
    def identity(self) -> tuple[int, int]:
        """Two of the server's bots may share a player. A person has two games after a merge."""
        return self.game__player_id, self.id if self.bot else 0


@transaction.atomic
def rank(races: Collection[int]) -> None:
    """Call it again whenever a racer is ruled on, banned, let back, merged or deleted."""
    lock(races)
    settled = Racer.objects.filter(race__in=races, race__settled=True)
    rows = settled.order_by("race_id", "cards_left", "time_ms", "pk").values_list(*_Row._fields)
    changes = []
    gains: Counter[int] = Counter()
    for _, racers in groupby(map(_Row._make, rows), lambda row: row.race_id):
        for racer, place in _places(list(racers)):
            if place != (racer.reason, racer.reason_code, racer.rank, racer.points):
                changes.append((racer.game_id, *place))
            if racer.member_id:
                gains[racer.member_id] += place.points - racer.points
    for member, gain in gains.items():
        if gain:
            Member.objects.filter(pk=member).update(score=F("score") + gain)
    sql.update(Racer, "game", _Place._fields, changes)
    Race.objects.filter(pk__in=races, settled=True, is_rated=True).update(ratings_due=True)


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


def _unranked(reason: Reason) -> _Place:
    return _Place(reason, reason.code, None, 0)


def _places(racers: list[_Row]) -> Iterator[tuple[_Row, _Place]]:
    """Fewest cards left, then least time. Each scores a point for every rival behind them."""
    ranked: dict[tuple[int, int], _Row] = {}
    for racer in racers:
        if racer.verdict != Verdict.VERIFIED:
            yield racer, _Place(racer.reason, racer.reason_code, None, 0)
        elif not racer.game__player__is_active:
            yield racer, _unranked(REASONS("banned"))
        elif ranked.setdefault(racer.identity, racer) is not racer:
            yield racer, _unranked(REASONS("has_better_game"))
    scores = sorted(racer.score for racer in ranked.values())
    games = Counter(racer.identity for racer in racers)
    for racer in ranked.values():
        level_or_ahead = bisect_right(scores, racer.score) - 1
        points = len(racers) - games[racer.identity] - level_or_ahead
        yield racer, _Place("", "", 1 + bisect_left(scores, racer.score), points)
