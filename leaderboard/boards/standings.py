"""Ranks by points over a period. Every page and route takes them from here."""

import json
from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet
from django.db.models.expressions import RawSQL
from ninja import Field, Schema

from game.common import sql
from leaderboard.boards.periods import Period
from leaderboard.models import Total

_ORDER = ("-points", "player_id")


class Standing(Schema):
    rank: int
    name: str
    points: int
    days: int = Field(description="How many dailies were played.")
    wins: int
    bot: bool = Field(description="Only the bots of `acesup demo` have standings.")
    player: int


class Standings:
    """Most points first. Equal points share a rank, as on a day's board."""

    def __init__(self, period: Period, among: Collection[int] | None = None) -> None:
        self._period = period
        self._totals = Total.objects.filter(period=period.key)
        if among is not None:
            self._totals = self._totals.filter(player__in=_listed(among))

    def count_rows(self) -> int:
        return self._totals.count()

    def entries(self, start: int, stop: int) -> list[Standing]:
        # Find the page's players from the index alone, and then read only their rows.
        players = list(
            self._totals.order_by(*_ORDER).values_list("player_id", flat=True)[start:stop]
        )
        rows = _rows(Total.objects.filter(period=self._period.key, player__in=_listed(players)))
        rows.sort(key=lambda row: (-row.points, row.player_id))
        entries: list[Standing] = []
        for place, row in enumerate(rows, start + 1):
            if not entries:
                place = self._rank(row) if start else 1  # the page may start inside a tie
            elif row.points == entries[-1].points:
                place = entries[-1].rank
            entries.append(_entry(row, place))
        return entries

    def entry_of(self, player: int | None) -> Standing | None:
        rows = _rows(self._totals.filter(player=player)) if player else []
        return _entry(rows[0], self._rank(rows[0])) if rows else None

    def _rank(self, row: Any) -> int:
        return 1 + self._totals.filter(points__gt=row.points).count()


def _listed(players: Collection[int]) -> RawSQL:
    """As one value, since a league has more members than some SQLites take variables."""
    return RawSQL(sql.json_list("bigint"), [json.dumps(list(players))])


def _rows(totals: QuerySet[Total]) -> list[Any]:
    fields = ("player_id", "points", "days", "wins", "player__name", "player__is_bot")
    return list(totals.values_list(*fields, named=True))


def _entry(row: Any, rank: int) -> Standing:
    return Standing.model_construct(
        rank=rank,
        name=row.player__name,
        points=row.points,
        days=row.days,
        wins=row.wins,
        bot=row.player__is_bot,
        player=row.player_id,
    )
