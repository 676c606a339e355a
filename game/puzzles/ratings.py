"""Players' puzzle ratings. Each rated attempt stores the rating that it led to."""

from django.db import connection

from game.common import sql
from game.players.models import Player
from game.puzzles.models import Attempt, Puzzle
from game.puzzles.skills import Skill, rate


def skill_of(player: int | None) -> Skill | None:
    """None until they have a rated attempt."""
    latest = sql.select(
        f"SELECT rating, deviation FROM {Attempt._meta.db_table}"
        " WHERE player_id = %s AND rating IS NOT NULL ORDER BY decided_at DESC, id DESC LIMIT 1",
        player,
    )
    return Skill(*latest[0]) if latest else None


def rate_attempt(attempt: Attempt) -> None:
    """Fill in the ratings of a decided attempt, and store its puzzle's. The player is locked."""
    puzzle = attempt.puzzle
    assert puzzle is not None
    before, solved = skill_of(attempt.player_id) or Skill(), attempt.outcome == "solved"
    move_rating(attempt, before)
    after = rate(before, puzzle.skill, solved)[1]
    # It adds the change, since others may be rating the puzzle too. A program's try says nothing
    # of how hard people find it.
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {Puzzle._meta.db_table} SET rating = rating + %s, deviation = %s,"
            " tries = tries + 1, solves = solves + %s WHERE id = %s"
            f" AND NOT (SELECT is_bot FROM {Player._meta.db_table} WHERE id = %s)",
            [
                after.rating - puzzle.rating,
                after.deviation,
                int(solved),
                puzzle.pk,
                attempt.player_id,
            ],
        )


def move_rating(attempt: Attempt, before: Skill) -> Skill:
    """Set, but don't save, the rating that the attempt leads to from ``before``."""
    assert attempt.puzzle_rating is not None
    assert attempt.puzzle_deviation is not None
    puzzle = Skill(attempt.puzzle_rating, attempt.puzzle_deviation)
    after = rate(before, puzzle, attempt.outcome == "solved")[0]
    attempt.rating, attempt.deviation = after
    attempt.change = after.shown - before.shown
    return after
