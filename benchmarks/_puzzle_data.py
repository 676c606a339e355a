"""Fills a database with copies of the package's puzzles, and with players who have tried many."""

import random
import uuid

from django.db import connection
from django.db.models import F, QuerySet
from django.db.models.functions import Abs
from django.utils import timezone

from benchmarks._crowd import insert, maintain
from game.play.models import Game
from game.players.models import Player
from game.puzzles.models import Attempt, Puzzle
from game.puzzles.stock import ensure_stock

#: A copy's rating differs from its original's by a normal error of this size.
_SCATTER = 60
_FRESH_SHARE = 0.01
_COPIED = ["position", "moves", "themes", "first_rating"]


def fill(count: int) -> None:
    ensure_stock()
    chance, originals = random.Random(0), list(Puzzle.objects.values_list(*_COPIED))
    rows = (
        (f"{number:08}", *row, chance.gauss(row[-1], _SCATTER), chance.random() < _FRESH_SHARE)
        for number, row in enumerate(chance.choices(originals, k=count - len(originals)))
    )
    insert(Puzzle(rules="standard"), ["code", *_COPIED, "rating", "fresh"], rows)


def add_tries(player: Player, rating: int, puzzles: QuerySet[Puzzle], count: int) -> None:
    """They have solved so many of these puzzles, the nearest to their rating. No game has a log."""
    nearest = puzzles.order_by(Abs(F("rating") - rating)).values_list("pk", flat=True)[:count]
    now = timezone.now()
    game = Game(player=player, mode="puzzle", deck=puzzles[0].position, started_at=now)
    insert(game, ["public_id"], [(uuid.uuid4().hex,) for _ in nearest])
    games = player.games.values_list("pk", flat=True)
    solved = {"outcome": "solved", "decided_at": now, "finished": True, "is_first": True}
    attempt = Attempt(player=player, is_next=True, rating=rating, deviation=60, **solved)
    insert(attempt, ["game_id", "puzzle_id"], list(zip(games, nearest, strict=True)))


def settle() -> None:
    if connection.vendor == "postgresql":
        maintain("VACUUM ANALYZE")  # as autovacuum would have
        maintain("CHECKPOINT")
