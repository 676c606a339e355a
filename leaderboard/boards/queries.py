"""The SQL that reads a day's board.

A page needs half a dozen queries, and the ORM takes longer to build one than the database takes to
run it. Only whole numbers and this module's own text are formatted into them.
"""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from game.common.sql import select
from game.players.bots import EXPERT_USERNAME
from leaderboard.models import View

_KEY = "cards_left, time_ms, id"
_BACKWARDS = "cards_left DESC, time_ms DESC, id DESC"


class Row(NamedTuple):
    """The first three fields are the board's sort key."""

    cards_left: int
    time_ms: int
    id: int
    takes_no_rank: bool
    peeked: bool
    undos: int
    player: int
    name: str
    is_bot: bool
    accuracy: int | None
    game: UUID


class Band(NamedTuple):
    cards_left: int
    from_ms: int
    people: int
    bots: int


class Rows:
    """The best results of one day in one view: everybody's, or those of some players."""

    def __init__(self, day: int, view: View, among: Iterable[int] | None) -> None:
        self._day, self._view, self._is_league = int(day), view, among is not None
        self._best = "is_best" if view is View.EVERYONE else "is_best_unpeeked"
        which = f"day_id = {self._day}"
        if among is not None:
            # Look each member up, or the database may scan the whole day to find them.
            players = ", ".join(f"({player:d})" for player in among) or "(0)"
            games = select(
                "SELECT (SELECT id FROM play_game WHERE player_id = players.column1"
                f" AND {which} AND NOT set_aside) FROM (VALUES {players}) players"
            )
            which = f"game_id IN ({_listed(game for (game,) in games if game)})"
        self._from = f"FROM leaderboard_result WHERE {self._best} AND {which}"

    def bands(self) -> list[Band]:
        """The tallies, in the board's order. A league stores none, so its rows are counted."""
        if self._is_league:
            counts = "count(*) FILTER (WHERE NOT by_bot), count(*) FILTER (WHERE by_bot)"
            found = select(f"SELECT cards_left, 0, {counts} {self._from} GROUP BY cards_left")
        else:
            found = select(
                "SELECT cards_left, from_ms, people, bots FROM leaderboard_tally"
                f" WHERE day_id = {self._day} AND view = %s",
                self._view.value,
            )
        return sorted(map(Band._make, found))

    def within(self, band: Band, skip: int, count: int) -> list[Row]:
        """Up to ``count`` rows, from ``skip`` rows into ``band`` and on past its end."""
        # Compared as one row value, this is a single range of the index. With ORs it isn't.
        onward = f"({_KEY}) > ({_listed([*band[:2], 0])}) ORDER BY {_KEY}"
        return _rows(f"SELECT id {self._from} AND {onward} LIMIT {count:d} OFFSET {skip:d}")

    def leaders(self, count: int) -> list[Row]:
        return _rows(f"SELECT id {self._from} AND NOT by_bot ORDER BY {_KEY} LIMIT {count:d}")

    def beside(self, row: Row, count: int) -> list[Row]:
        """Up to ``count`` rows above ``row``, and as many below."""
        sides = (
            f"SELECT id FROM (SELECT id {self._from} AND ({_KEY}) {side} ({_listed(row[:3])})"
            f" ORDER BY {order} LIMIT {count:d}) side"
            for side, order in (("<", _BACKWARDS), (">", _KEY))
        )
        return _rows(" UNION ALL ".join(sides))

    def of_games(self, games: Iterable[int]) -> list[Row]:
        best = f"SELECT id FROM leaderboard_result WHERE {self._best}"
        return _rows(f"{best} AND game_id IN ({_listed(games)})")

    def of_expert(self) -> list[Row]:
        return _rows(
            f"SELECT id FROM leaderboard_result WHERE {self._best} AND game_id = ("
            f"SELECT id FROM play_game WHERE day_id = {self._day} AND NOT set_aside"
            " AND player_id = (SELECT id FROM players_player WHERE username = %s))",
            EXPERT_USERNAME,
        )

    def count_before(self, row: Row, from_ms: int) -> tuple[int, int]:
        """Count those with ``row``'s score who are ahead: quicker (from ``from_ms``), and tied."""
        level = f"SELECT count(*) {self._from} AND NOT by_bot AND cards_left = {row.cards_left:d}"
        ((quicker, tied),) = select(
            f"SELECT ({level} AND time_ms >= {from_ms:d} AND time_ms < {row.time_ms:d}),"
            f" ({level} AND time_ms = {row.time_ms:d} AND id < {row.id:d})"
        )
        return quicker, tied


def _rows(ids: str, *values: str) -> list[Row]:
    found = select(
        "SELECT r.cards_left, r.time_ms, r.id, r.by_bot, r.peeked, r.undos,"
        f" p.id, p.name, p.is_bot, a.accuracy, g.public_id FROM ({ids}) chosen"
        " JOIN leaderboard_result r ON r.id = chosen.id JOIN play_game g ON g.id = r.game_id"
        " JOIN players_player p ON p.id = g.player_id"
        " LEFT JOIN coach_assessment a ON a.game_id = g.id",
        *values,
    )
    # SQLite gives a UUID as text.
    return sorted(
        Row._make((*row, game if isinstance(game, UUID) else UUID(game))) for *row, game in found
    )


def _listed(numbers: Iterable[int]) -> str:
    return ", ".join(f"{number:d}" for number in numbers) or "NULL"
