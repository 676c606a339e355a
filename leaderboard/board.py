"""A day's ranks. Every page and route takes them from here, so they all agree."""

from collections import Counter
from collections.abc import Collection
from datetime import date
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import BooleanField, Count, Q, QuerySet, Value
from django.db.models.expressions import RawSQL
from ninja import Field, Schema

from game.deals.models import Day
from game.play.models import Game
from game.players.bots import EXPERT_USERNAME
from leaderboard.models import Result, Tally, View

NEIGHBOURS = 2

_ORDER = ("cards_left", "time_ms", "id")
_SHOWN = (*_ORDER, "by_bot", "peeked", "undos", "game__public_id", "game__player_id")


class Entry(Schema):
    rank: int | None = Field(description="Null for a bot, which takes no rank.")
    name: str
    cards_left: int
    time_ms: int
    peeked: bool
    undos: int
    bot: bool
    player: int
    game: UUID = Field(description="Its replay is public once the day has closed.")


class Bar(Schema):
    cards_left: int
    players: int


class Board:
    """Each player's best verified result: fewest cards left, then least time.

    Equal results share a rank, and the next rank skips as many: 1, 2, 2, 4. A bot's row stands
    where its result puts it, but has no rank and changes nobody's.

    The day's tallies say how many rows have each score and band of time. So a rank counts only
    within one band, along an index, and so does skipping to a page.
    """

    def __init__(
        self, when: date | Day, view: View = View.EVERYONE, among: Collection[int] | None = None
    ) -> None:
        """``among`` is the players of a league, or None for everybody."""
        self.date = when.date if isinstance(when, Day) else when
        self.day = when if isinstance(when, Day) else Day.objects.filter(date=when).first()
        self._view, self._among = view, among
        best = Q(is_best=True) if view is View.EVERYONE else Q(is_best_unpeeked=True)
        self._best = Result.objects.filter(best) if self.day else Result.objects.none()
        if among is None:
            self._results = self._best.filter(day=self.day)
        else:
            # Named one by one, or the database may walk the whole day to find them.
            games = Game.objects.filter(player__in=among, day=self.day or 0)
            self._results = self._best.filter(game__in=list(games.values_list("pk", flat=True)))

    def count_rows(self) -> int:
        return sum(band.people + band.bots for band in self._bands)

    def count_people(self) -> int:
        return sum(band.people for band in self._bands)

    def histogram(self) -> list[Bar]:
        field: Counter[int] = Counter()
        for band in self._bands:
            field[band.cards_left] += band.people
        return [Bar(cards_left=score, players=count) for score, count in field.items() if count]

    def entries(self, start: int, stop: int) -> list[Entry]:
        """The rows from ``start`` up to ``stop``, counting from 0."""
        skip = start
        for band in self._bands:
            if skip < band.people + band.bots:
                onward = self._results.filter(_lies(">", (*band[:2], 0))).order_by(*_ORDER)
                ids = list(onward.values_list("id", flat=True)[skip : skip + stop - start])
                rows = _rows(Result.objects.filter(id__in=ids).order_by(*_ORDER))
                return self._ranked(rows, from_top=start == 0)
            skip -= band.people + band.bots
        return []

    def leaders(self, count: int) -> list[Entry]:
        """The first rows, leaving out the bots."""
        people = self._results.filter(by_bot=False).order_by(*_ORDER)
        return self._ranked(_rows(people[:count]), from_top=True)

    def entry_of(self, game: Game) -> Entry | None:
        return self.entries_of([game]).get(game.public_id)

    def entries_of(self, games: Collection[Game]) -> dict[UUID, Entry]:
        return {
            row.game__public_id: _entry(row, None if row.by_bot else self._rank(row))
            for row in self._rows_of(games)
        }

    def around(self, game: Game) -> list[Entry]:
        """The game's row, between those just above and below it."""
        own = self._rows_of([game])
        if not own:
            return []
        backwards = [f"-{field}" for field in _ORDER]
        above = _rows(self._results.filter(_lies("<", own[0])).order_by(*backwards)[:NEIGHBOURS])
        below = _rows(self._results.filter(_lies(">", own[0])).order_by(*_ORDER)[:NEIGHBOURS])
        return self._ranked(above[::-1] + own + below)

    def experts_entry(self) -> Entry | None:
        games = Game.objects.filter(day=self.day or 0, player__username=EXPERT_USERNAME)
        return next((_entry(row, None) for row in _rows(self._best.filter(game__in=games))), None)

    @cached_property
    def _bands(self) -> list[Any]:
        """The tallies, in the board's order. A league is small, and has one for each score."""
        counted: QuerySet[Any, Any] = Tally.objects.filter(day=self.day or 0, view=self._view)
        if self._among is not None:
            counted = self._results.values("cards_left").annotate(
                from_ms=Value(0),
                people=Count("id", filter=Q(by_bot=False)),
                bots=Count("id", filter=Q(by_bot=True)),
            )
        return sorted(counted.values_list("cards_left", "from_ms", "people", "bots", named=True))

    def _rows_of(self, games: Collection[Game]) -> list[Any]:
        ours = [
            game
            for game in games
            if self.day and game.day_id == self.day.pk
            if self._among is None or game.player_id in self._among
        ]
        return _rows(self._best.filter(game__in=ours))

    def _ranked(self, rows: list[Any], from_top: bool = False) -> list[Entry]:
        """``rows`` must be in order, with no person missing between them."""
        people = [row for row in rows if not row.by_bot]
        ranks: dict[int, int] = {}
        if people:
            rank, place = (1, 1) if from_top else self._rank_and_place(people[0])
            for index, row in enumerate(people):
                if index and row[:2] != people[index - 1][:2]:
                    rank = place + index
                ranks[row.id] = rank
        return [_entry(row, ranks.get(row.id)) for row in rows]

    def _rank_and_place(self, row: Any) -> tuple[int, int]:
        """They differ inside a tie, where each row has a place of its own."""
        rank = self._rank(row)
        tied = self._results.filter(by_bot=False, cards_left=row.cards_left, time_ms=row.time_ms)
        return rank, rank + tied.filter(id__lt=row.id).count()

    def _rank(self, row: Any) -> int:
        level = self._results.filter(by_bot=False, cards_left=row.cards_left)
        ahead = [band for band in self._bands if band[:2] <= row[:2]]
        since = ahead.pop().from_ms if ahead and ahead[-1].cards_left == row.cards_left else 0
        rank = 1 + sum(band.people for band in ahead)
        return int(rank + level.filter(time_ms__gte=since, time_ms__lt=row.time_ms).count())


def _rows(results: QuerySet[Result]) -> list[Any]:
    fields = (*_SHOWN, "game__player__name", "game__player__is_bot")
    return list(results.values_list(*fields, named=True))


def _lies(side: str, row: Any) -> RawSQL:
    """Before or after ``row``. As a row value this is one range of the index; as ORs it is not."""
    columns = ", ".join(f"{Result._meta.db_table}.{field}" for field in _ORDER)
    return RawSQL(f"({columns}) {side} (%s, %s, %s)", row[:3], BooleanField())


def _entry(row: Any, rank: int | None) -> Entry:
    return Entry.model_construct(
        rank=rank,
        name=row.game__player__name,
        cards_left=row.cards_left,
        time_ms=row.time_ms,
        peeked=row.peeked,
        undos=row.undos,
        bot=row.game__player__is_bot,
        player=row.game__player_id,
        game=row.game__public_id,
    )
