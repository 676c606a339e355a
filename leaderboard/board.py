"""A day's ranks. Every page and route takes them from here, so they all agree."""

from collections.abc import Collection, Sequence
from datetime import date
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import Count, Q, QuerySet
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

    The day's tallies say how many rows have each score. So a rank counts only within one score,
    along an index, and so does skipping to a page.
    """

    def __init__(
        self, when: date, view: View = View.EVERYONE, among: Collection[int] | None = None
    ) -> None:
        """``among`` is the players of a league, or None for everybody."""
        self.date = when
        self.day = Day.objects.filter(date=when).first()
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
        return sum(people + bots for _, people, bots in self._tallies)

    def count_people(self) -> int:
        return sum(people for _, people, _ in self._tallies)

    def histogram(self) -> list[Bar]:
        return [Bar(cards_left=score, players=count) for score, count, _ in self._tallies if count]

    def entries(self, start: int, stop: int) -> list[Entry]:
        """The rows from ``start`` up to ``stop``, counting from 0."""
        skip = start
        for cards_left, people, bots in self._tallies:
            if skip < people + bots:
                onward = self._results.filter(cards_left__gte=cards_left).order_by(*_ORDER)
                ids = onward.values("id")[skip : skip + stop - start]
                return self._ranked(_rows(Result.objects.filter(id__in=ids).order_by(*_ORDER)))
            skip -= people + bots
        return []

    def leaders(self, count: int) -> list[Entry]:
        """The first rows, leaving out the bots."""
        return self._ranked(_rows(self._results.filter(by_bot=False).order_by(*_ORDER)[:count]))

    def entry_of(self, game: Game) -> Entry | None:
        return next(iter(self._ranked(self._row_of(game))), None)

    def around(self, game: Game) -> list[Entry]:
        """The game's row, between those just above and below it."""
        own = self._row_of(game)
        if not own:
            return []
        cards_left, time_ms, pk = own[0].cards_left, own[0].time_ms, own[0].id
        # Four queries, because each is one range of the index and their OR is not.
        level = self._results.filter(cards_left=cards_left)
        above = _nearest(
            level.filter(time_ms__lte=time_ms).exclude(time_ms=time_ms, id__gte=pk),
            self._results.filter(cards_left__lt=cards_left),
            [f"-{field}" for field in _ORDER],
        )
        below = _nearest(
            level.filter(time_ms__gte=time_ms).exclude(time_ms=time_ms, id__lte=pk),
            self._results.filter(cards_left__gt=cards_left),
            _ORDER,
        )
        return self._ranked(above[::-1] + own + below)

    def experts_entry(self) -> Entry | None:
        game = Game.objects.filter(day=self.day or 0, player__username=EXPERT_USERNAME).first()
        return next(iter(self._ranked(_rows(self._best.filter(game=game or 0)))), None)

    @cached_property
    def _tallies(self) -> list[tuple[int, int, int]]:
        """Cards left, people and bots, from the best score down."""
        counted: QuerySet[Any, Any] = Tally.objects.filter(day=self.day or 0, view=self._view)
        if self._among is not None:
            counted = self._results.values("cards_left").annotate(
                people=Count("id", filter=Q(by_bot=False)), bots=Count("id", filter=Q(by_bot=True))
            )
        return list(counted.order_by("cards_left").values_list("cards_left", "people", "bots"))

    def _row_of(self, game: Game) -> list[Any]:
        belongs = self._among is None or game.player_id in self._among
        is_today = self.day is not None and game.day_id == self.day.pk
        return _rows(self._best.filter(game=game)) if belongs and is_today else []

    def _ranked(self, rows: list[Any]) -> list[Entry]:
        """``rows`` must be in order, with no person missing between them."""
        people = [row for row in rows if not row.by_bot]
        ranks: dict[int, int] = {}
        if people:
            first = people[0]  # which may be inside a tie
            level = self._results.filter(by_bot=False, cards_left=first.cards_left)
            rank = 1 + sum(count for score, count, _ in self._tallies if score < first.cards_left)
            rank += level.filter(time_ms__lt=first.time_ms).count()
            place = rank + level.filter(time_ms=first.time_ms, id__lt=first.id).count()
            for index, row in enumerate(people):
                if index and row[:2] != people[index - 1][:2]:
                    rank = place + index
                ranks[row.id] = rank
        return [_entry(row, ranks.get(row.id)) for row in rows]


def _rows(results: QuerySet[Result]) -> list[Any]:
    fields = (*_SHOWN, "game__player__name", "game__player__is_bot")
    return list(results.values_list(*fields, named=True))


def _nearest(level: QuerySet[Result], beyond: QuerySet[Result], order: Sequence[str]) -> list[Any]:
    ids = [
        pk
        for results in (level, beyond)
        for pk in results.order_by(*order).values_list("id", flat=True)[:NEIGHBOURS]
    ]
    return _rows(Result.objects.filter(id__in=ids[:NEIGHBOURS]).order_by(*order))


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
