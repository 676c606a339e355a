"""A day's ranks. Every page and route takes them from here, so they all agree."""

from collections import Counter
from collections.abc import Collection, Hashable
from datetime import date
from functools import cached_property
from uuid import UUID

from ninja import Field, Schema

from game.common import sql
from game.deals.models import Day
from game.play.lookups import players_daily
from game.play.models import Game
from leaderboard.boards.queries import Band, Row, Rows
from leaderboard.models import View

NEIGHBOURS = 2


class Owner(Schema):
    player: int
    name: str


class Entry(Schema):
    rank: int | None = Field(description="Null for a bot, except in the view `bots`.")
    name: str
    cards_left: int
    time_ms: int
    peeked: bool
    undos: int
    accuracy: int | None = Field(description="It doesn't affect the rank. Null if given up early.")
    bot: bool
    player: int
    game: UUID = Field(description="Its replay is public once the day has closed.")
    owner: Owner | None = Field(default=None, description="The account that made this named bot.")


class Bar(Schema):
    cards_left: int
    players: int


class Board:
    """Each player's best verified result: fewest cards left, then least time.

    Equal results share a rank, and the next rank skips as many: 1, 2, 2, 4. A bot's row stands
    where its result puts it, but has no rank and changes nobody's. The Bots view has only those
    rows, and ranks them in the same way.

    The day's tallies count the rows in each band of score and time. So finding a rank, or a page,
    adds up the tallies and then counts rows within one band only.
    """

    def __init__(
        self, when: date | Day, view: View = View.EVERYONE, among: Collection[int] | None = None
    ) -> None:
        """``among`` is the players of a league, or None for everybody."""
        self.date = when.date if isinstance(when, Day) else when
        self.day = when if isinstance(when, Day) else sql.find(Day, date=when)
        self._view, self._among = view, among
        self._rows = Rows(self.day.pk if self.day else 0, view, among)

    def fingerprint(self) -> Hashable:
        """It differs between boards, and changes whenever a row comes, goes or leaves its band."""
        among = None if self._among is None else tuple(self._among)
        return self.date, self._view, among, *self._bands

    def count_rows(self) -> int:
        return sum(band.ranked + band.unranked for band in self._bands)

    def count_people(self) -> int:
        """How many it ranks. In the Bots view, those are bots."""
        return sum(band.ranked for band in self._bands)

    def histogram(self) -> list[Bar]:
        field: Counter[int] = Counter()
        for band in self._bands:
            field[band.cards_left] += band.ranked
        return [Bar(cards_left=score, players=count) for score, count in field.items() if count]

    def entries(self, start: int, stop: int) -> list[Entry]:
        """The rows from ``start`` up to ``stop``, counting from 0."""
        skip = start
        for band in self._bands:
            if skip < band.ranked + band.unranked:
                return self._ranked(self._rows.within(band, skip, stop - start), start == 0)
            skip -= band.ranked + band.unranked
        return []

    def leaders(self, count: int) -> list[Entry]:
        """The first rows, leaving out those with no rank."""
        return self._ranked(self._rows.leaders(count), from_top=True)

    def game_of(self, player: int | None) -> Game | None:
        """That player's game of the day, whether or not it has a result."""
        return players_daily(player, self.day)

    def entry_of(self, game: Game) -> Entry | None:
        return self.entries_of([game]).get(game.public_id)

    def entries_of(self, games: Collection[Game]) -> dict[UUID, Entry]:
        return {row.game: self._ranked([row])[0] for row in self._rows_of(games)}

    def around(self, game: Game) -> list[Entry]:
        """The game's row, between those just above and below it."""
        own = self._rows_of([game])
        return self._ranked(sorted(own + self._rows.beside(own[0], NEIGHBOURS))) if own else []

    def experts_entry(self) -> Entry | None:
        return next(iter(self._ranked(self._rows.of_expert())), None)

    @cached_property
    def _bands(self) -> list[Band]:
        return self._rows.bands()

    def _rows_of(self, games: Collection[Game]) -> list[Row]:
        return self._rows.of_games(
            game.pk
            for game in games
            if self.day and game.day_id == self.day.pk
            if self._among is None or game.player_id in self._among
        )

    def _ranked(self, rows: list[Row], from_top: bool = False) -> list[Entry]:
        """Rank ``rows``, which must be in order with no ranked row missing between them."""
        ranked = [row for row in rows if row.is_ranked]
        ranks: dict[int, int] = {}
        if ranked:
            rank, place = (1, 1) if from_top else self._rank_and_place(ranked[0])
            for index, row in enumerate(ranked):
                if index and row[:2] != ranked[index - 1][:2]:
                    rank = place + index
                ranks[row.id] = rank
        return [_entry(row, ranks.get(row.id)) for row in rows]

    def _rank_and_place(self, row: Row) -> tuple[int, int]:
        """The row's rank, and its position among the ranked. They differ only inside a tie."""
        ahead = [band for band in self._bands if band[:2] <= row[:2]]
        since = ahead.pop().from_ms if ahead and ahead[-1].cards_left == row.cards_left else 0
        quicker, tied = self._rows.count_before(row, since)
        rank = 1 + sum(band.ranked for band in ahead) + quicker
        return rank, rank + tied


def _entry(row: Row, rank: int | None) -> Entry:
    return Entry.model_construct(
        rank=rank,
        name=row.name,
        cards_left=row.cards_left,
        time_ms=row.time_ms,
        peeked=row.peeked,
        undos=row.undos,
        accuracy=row.accuracy,
        bot=row.is_bot,
        player=row.player,
        game=row.game,
        owner=Owner.model_construct(player=row.owner, name=row.owners_name) if row.owner else None,
    )
