"""Players' puzzle ratings. Each rated attempt stores the rating that it led to."""

from django.db.models import F

from game.puzzles.models import Attempt, Puzzle
from game.puzzles.skills import Skill, rate


def skill_of(player: int | None) -> Skill | None:
    """None until they have a rated attempt."""
    latest = Attempt.objects.filter(player=player).rated().last()
    return latest.skill if latest else None


def rate_attempt(attempt: Attempt) -> None:
    """Fill in the ratings of a decided attempt, and store its puzzle's. The player is locked."""
    assert attempt.puzzle_id is not None
    puzzles = Puzzle.objects.filter(pk=attempt.puzzle_id)
    puzzle = puzzles.select_for_update(no_key=True).get()
    if puzzle.retired:
        return
    before, solved = skill_of(attempt.player_id) or Skill(), attempt.outcome == "solved"
    move_rating(attempt, before)
    if not attempt.player.is_bot:  # a program says nothing of how hard people find it
        after = rate(before, puzzle.skill, solved)[1]
        puzzles.update(**after._asdict(), tries=F("tries") + 1, solves=F("solves") + int(solved))


def move_rating(attempt: Attempt, before: Skill) -> Skill:
    """Set, but don't save, the rating that the attempt leads to from ``before``."""
    assert attempt.puzzle_rating is not None
    assert attempt.puzzle_deviation is not None
    puzzle = Skill(attempt.puzzle_rating, attempt.puzzle_deviation)
    after = rate(before, puzzle, attempt.outcome == "solved")[0]
    attempt.rating, attempt.deviation = after
    attempt.change = after.shown - before.shown
    return after
