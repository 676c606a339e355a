"""Fills a database with made-up results, for timing reads. Its games have no logs."""

import random
import time
import uuid
from collections.abc import Iterable
from datetime import timedelta
from itertools import islice

from django.db import connection, models, transaction
from django.utils import timezone

from game.deals import calendar
from game.deals.models import Day
from game.play.models import Ending, Game
from game.players.models import Player
from leaderboard.boards import tallies
from leaderboard.boards.points import points_for
from leaderboard.models import Result
from tests.support.decks import WINNABLE

PAST_DAYS = 45
_SCORED = ["game_id", "ending_id", "id", "cards_left", "time_ms"]
_BATCH = 20_000


def fill(today: int, in_all: int) -> None:
    """Half as many players again as today has. Half of all results are wins, the worst case."""
    chance, players, now = random.Random(0), range(1, today * 3 // 2 + 1), timezone.now()
    if connection.vendor == "sqlite":  # only until the connection closes
        maintain("PRAGMA cache_size = -1000000")
    names = ["username", "name", "name_folded", "name_shape"]
    insert(Player(), ["id", *names], ((pk, *[f"Player {pk}"] * 4) for pk in players))
    first = 1
    for ago in range(PAST_DAYS, -1, -1):
        when = calendar.today() - timedelta(days=ago)
        day = Day.objects.create(date=when, deck=WINNABLE, graded=True, started=True, best=4)
        count = (in_all - today) // PAST_DAYS if ago else today
        games = list(enumerate(chance.sample(players, count), first))
        scores = [
            (pk, max(4, int(chance.gauss(5, 7))), 100 * int(chance.lognormvariate(7.3, 0.5)))
            for pk, _ in games
        ]
        insert(
            Game(mode="daily", day=day, deck=WINNABLE, started_at=now, closed=True),
            ["id", "player_id", "public_id"],
            ((*game, uuid.uuid4().hex) for game in games),
        )
        insert(
            Ending(version=1, kind="finished", pending=False),
            ["game_id", "id", "cards_left", "at_ms"],
            ((score[0], *score) for score in scores),
        )
        insert(
            Result(day=day, status="verified", checked_at=now, is_best=True),
            [*_SCORED, "peeked", "is_best_unpeeked", "points"],
            (
                (pk, pk, pk, cards, ms, peeked, not peeked, points_for(cards, 4, peeked))
                for pk, cards, ms in scores
                for peeked in [chance.random() < 0.3]
            ),
        )
        first += count
    if connection.vendor == "postgresql":
        maintain("ANALYZE")
    began = time.perf_counter()
    tallies.rebuild()
    print(f"Rebuilding the boards took {time.perf_counter() - began:.0f} s.")
    if connection.vendor == "postgresql":
        maintain("VACUUM ANALYZE")  # as autovacuum would have
        maintain("CHECKPOINT")
    connection.close()


def maintain(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)


@transaction.atomic
def insert(pattern: models.Model, varying: list[str], rows: Iterable[tuple[object, ...]]) -> None:
    """Rows like ``pattern`` but for the ``varying`` columns. Models would be ten times slower."""
    fixed = {
        field.column: field.get_db_prep_save(getattr(pattern, field.attname), connection)
        for field in pattern._meta.concrete_fields
        if field.column not in varying and not field.primary_key
    }
    columns = [connection.ops.quote_name(name) for name in [*varying, *fixed]]
    target = f"{pattern._meta.db_table} ({', '.join(columns)})"
    whole = ((*row, *fixed.values()) for row in rows)
    with connection.cursor() as cursor:
        while batch := list(islice(whole, _BATCH)):
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in batch:
                        copy.write_row(row)
            else:
                marks = ", ".join(["%s"] * len(columns))
                cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", batch)
