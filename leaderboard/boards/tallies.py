"""Which results stand on the boards, and the tallies and totals that follow from them.

Every change goes through ``updating_boards``. It notes what some games contribute, lets the caller
change their results or their player, and then applies the difference. So it writes only those
players' rows and the day's tallies, however many other players there are.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import date
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from django.db import connection, models, transaction

from game.common.sql import insert
from game.engine import WIN
from game.play.models import Game
from game.play.verification import Verdict
from game.players.models import Player
from leaderboard.boards.periods import KINDS, Period
from leaderboard.boards.points import points_for
from leaderboard.models import Result, Tally, Total, View

_REBUILD_BATCH = 500


class _Place(NamedTuple):
    """The fields of a result that say where it stands on the boards."""

    is_best: bool = False
    is_best_unpeeked: bool = False
    by_bot: bool = False
    points: int = 0


class _Row(NamedTuple):
    """A result, with everything that its place depends on. The names are the ORM's lookups."""

    id: int
    game_id: int
    day_id: int
    status: str
    cards_left: int
    time_ms: int
    peeked: bool
    is_best: bool
    is_best_unpeeked: bool
    by_bot: bool
    points: int
    day__date: date
    day__best: int | None
    day__void_notice: str
    game__set_aside: bool
    game__player_id: int
    game__player__is_active: bool
    game__player__is_bot: bool
    game__player__is_demo: bool


class _Sums:
    """Changes to tallies and totals, each by its key."""

    def __init__(self) -> None:
        self.tallies: defaultdict[tuple[Any, ...], Counter[str]] = defaultdict(Counter)
        self.totals: defaultdict[tuple[Any, ...], Counter[str]] = defaultdict(Counter)

    def add(self, row: _Row, place: _Place, sign: int) -> None:
        views = {View.EVERYONE: place.is_best, View.NO_PEEKING: place.is_best_unpeeked}
        for view in filter(views.get, views):
            tally = self.tallies[row.day_id, view.value, row.cards_left, _band(row.time_ms)]
            tally["bots" if place.by_bot else "people"] += sign
        if place.points and not place.by_bot:
            for key in _period_keys(row.day__date):
                total = self.totals[row.game__player_id, key]
                total.update(
                    points=sign * place.points, days=sign, wins=sign * (row.cards_left == WIN)
                )

    def apply(self) -> None:
        _increase(
            Tally, ["day_id", "view", "cards_left", "from_ms"], ["people", "bots"], self.tallies
        )
        _increase(Total, ["player_id", "period"], ["points", "days", "wins"], self.totals)
        if emptied := {player for (player, _), total in self.totals.items() if total["days"] < 0}:
            Total.objects.filter(player__in=emptied, days=0).delete()


@contextmanager
def updating_boards(
    *players: int, games: Collection[Game] | None = None, leaving: bool = False
) -> Iterator[None]:
    """Update the boards for whatever the ``with`` block does to these players' games.

    ``games`` limits it to those games. ``leaving`` takes them off the boards.
    """
    mine = Result.objects.filter(**{"game__in": games} if games else {"game__player__in": players})
    with transaction.atomic():
        # Lock the players, so that their boards change one writer at a time. Moves still go on.
        locked = Player.objects.filter(pk__in=players).order_by("pk").select_for_update(no_key=True)
        list(locked.values_list("pk"))
        sums = _Sums()
        for row in _rows(mine):
            sums.add(row, _place_of(row), -1)
        yield
        _place(mine, sums, leaving)
        sums.apply()


def update_boards(
    *players: int, games: Collection[Game] | None = None, leaving: bool = False
) -> None:
    """As ``updating_boards``, for a change that has been made already."""
    with updating_boards(*players, games=games, leaving=leaving):
        pass


@transaction.atomic
def rebuild() -> None:
    """Work out every place, tally and total afresh from the stored results."""
    if connection.vendor == "postgresql":  # on SQLite the transaction already keeps writers out
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {Result._meta.db_table} IN EXCLUSIVE MODE")
    Tally.objects.all().delete()
    Total.objects.all().delete()
    players = list(Player.objects.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(players), _REBUILD_BATCH):
        sums = _Sums()
        batch = players[start : start + _REBUILD_BATCH]
        _place(Result.objects.filter(game__player__in=batch), sums)
        sums.apply()


def _rows(results: models.QuerySet[Result]) -> list[_Row]:
    """The results in order of game, with each game's best first."""
    ordered = results.order_by("game_id", "cards_left", "ending__version")
    return list(map(_Row._make, ordered.values_list(*_Row._fields)))


def _place_of(row: _Row) -> _Place:
    return _Place(row.is_best, row.is_best_unpeeked, row.by_bot, row.points)


def _place(results: models.QuerySet[Result], sums: _Sums, leaving: bool = False) -> None:
    changes: defaultdict[_Place, list[int]] = defaultdict(list)
    for _, rows in groupby(_rows(results), lambda row: row.game_id):
        for row, place in _places_in_game(list(rows), leaving):
            sums.add(row, place, 1)
            if place != _place_of(row):
                changes[place].append(row.id)
    # A game can have only one best at a time, so the old marks come off first.
    changed = [each for ids in changes.values() for each in ids]
    if len(changed) > 1:
        Result.objects.filter(pk__in=changed).update(is_best=False, is_best_unpeeked=False)
    for place, ids in changes.items():
        Result.objects.filter(pk__in=ids).update(**place._asdict())


def _places_in_game(rows: list[_Row], leaving: bool) -> Iterator[tuple[_Row, _Place]]:
    game = rows[0]
    counts = game.game__player__is_active and not (game.game__set_aside or leaving)
    by_bot = game.game__player__is_bot and not game.game__player__is_demo
    standing = [row for row in rows if counts and row.status == Verdict.VERIFIED]
    best = next(iter(standing), None)
    unpeeked = next((row for row in standing if not row.peeked), None)
    scoring = [] if game.day__void_notice else standing
    points = max(
        (points_for(row.cards_left, row.day__best, row.peeked) for row in scoring), default=0
    )
    for row in rows:
        yield row, _Place(row is best, row is unpeeked, by_bot, points if row is best else 0)


def _band(time_ms: int) -> int:
    """Bands are 30 s wide, up to ten minutes. Changing them needs `acesup rebuild_boards`."""
    return min(time_ms - time_ms % 30_000, 600_000)


@lru_cache
def _period_keys(day: date) -> list[str]:
    return [Period.holding(day, kind).key for kind in KINDS]


def _increase(
    model: type[models.Model],
    key: list[str],
    counts: list[str],
    changes: dict[tuple[Any, ...], Counter[str]],
) -> None:
    """Add to each row, making it if need be. The ORM's upsert can only overwrite."""
    # Every writer goes in the same order, so that two can't deadlock.
    rows = [
        (*values, *(change[name] for name in counts))
        for values, change in sorted(changes.items())
        if any(change.values())
    ]
    table = model._meta.db_table
    additions = ", ".join(f"{name} = {table}.{name} + excluded.{name}" for name in counts)
    insert(
        model, (*key, *counts), rows, f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET {additions}"
    )
