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
#: The condition of each view's index.
_BEST = {
    View.EVERYONE: "is_best",
    View.NO_PEEKING: "is_best_unpeeked",
    View.BOTS: "is_best AND by_bot",
}


class Row(NamedTuple):
    """The first three fields are the board's sort key."""

    cards_left: int
    time_ms: int
    id: int
    is_ranked: bool
    peeked: bool
    undos: int
    player: int
    name: str
    is_bot: bool
    owner: int | None
    owners_name: str | None
    accuracy: int | None
    game: UUID


class Band(NamedTuple):
    cards_left: int
    from_ms: int
    ranked: int
    unranked: int


class Rows:
    """The best results of one day in one view: everybody's, or those of some players."""

    def __init__(self, day: int, view: View, among: Iterable[int] | None) -> None:
        self._day, self._view, self._is_league = int(day), view, among is not None
        self._best = _BEST[view]
        self._is_ranked = "by_bot" if view is View.BOTS else "NOT by_bot"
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
            ranked = f"count(*) FILTER (WHERE {self._is_ranked})"
            found = select(
                f"SELECT cards_left, 0, {ranked}, count(*) - {ranked} {self._from}"
                " GROUP BY cards_left"
            )
        elif self._view is View.BOTS:
            found = select(
                "SELECT cards_left, from_ms, bots, 0 FROM leaderboard_tally"
                f" WHERE day_id = {self._day} AND view = %s AND bots > 0",
                View.EVERYONE.value,
            )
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
        return self._rows(f"SELECT id {self._from} AND {onward} LIMIT {count:d} OFFSET {skip:d}")

    def leaders(self, count: int) -> list[Row]:
        ranked = f"SELECT id {self._from} AND {self._is_ranked}"
        return self._rows(f"{ranked} ORDER BY {_KEY} LIMIT {count:d}")

    def beside(self, row: Row, count: int) -> list[Row]:
        """Up to ``count`` rows above ``row``, and as many below."""
        sides = (
            f"SELECT id FROM (SELECT id {self._from} AND ({_KEY}) {side} ({_listed(row[:3])})"
            f" ORDER BY {order} LIMIT {count:d}) side"
            for side, order in (("<", _BACKWARDS), (">", _KEY))
        )
        return self._rows(" UNION ALL ".join(sides))

    def of_games(self, games: Iterable[int]) -> list[Row]:
        best = f"SELECT id FROM leaderboard_result WHERE {self._best}"
        return self._rows(f"{best} AND game_id IN ({_listed(games)})")

    def of_expert(self) -> list[Row]:
        return self._rows(
            f"SELECT id FROM leaderboard_result WHERE {self._best} AND game_id = ("
            f"SELECT id FROM play_game WHERE day_id = {self._day} AND NOT set_aside"
            " AND player_id = (SELECT id FROM players_player WHERE username = %s))",
            EXPERT_USERNAME,
        )

    def count_before(self, row: Row, from_ms: int) -> tuple[int, int]:
        """Count those with ``row``'s score who are ahead: quicker (from ``from_ms``), and tied."""
        ranked = f"SELECT count(*) {self._from} AND {self._is_ranked}"
        level = f"{ranked} AND cards_left = {row.cards_left:d}"
        ((quicker, tied),) = select(
            f"SELECT ({level} AND time_ms >= {from_ms:d} AND time_ms < {row.time_ms:d}),"
            f" ({level} AND time_ms = {row.time_ms:d} AND id < {row.id:d})"
        )
        return quicker, tied

    def _rows(self, ids: str, *values: str) -> list[Row]:
        found = select(
            f"SELECT r.cards_left, r.time_ms, r.id, {self._is_ranked}, r.peeked, r.undos,"
            f" p.id, p.name, p.is_bot, o.id, o.name, a.accuracy, g.public_id FROM ({ids}) chosen"
            " JOIN leaderboard_result r ON r.id = chosen.id JOIN play_game g ON g.id = r.game_id"
            " JOIN players_player p ON p.id = g.player_id"
            " LEFT JOIN players_player o ON o.id = p.owner_id AND o.is_active"
            " LEFT JOIN coach_assessment a ON a.game_id = g.id",
            *values,
        )
        # SQLite gives a UUID as text.
        return sorted(
            Row._make((*row, game if isinstance(game, UUID) else UUID(game)))
            for *row, game in found
        )


def _listed(numbers: Iterable[int]) -> str:
    return ", ".join(f"{number:d}" for number in numbers) or "NULL"
