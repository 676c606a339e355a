"""Recording how an attempt went. The first miss, help or win decides it for good.

On SQLite every game's moves wait for these transactions, so they mostly bypass the ORM.
"""

from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from game.common import sql
from game.play.models import Game
from game.play.progress import Progress
from game.play.write_path import store
from game.puzzles.attempts import lock_player
from game.puzzles.models import Attempt, Mistake, Puzzle, Run
from game.puzzles.ratings import rate_attempt
from game.puzzles.verdicts import Verdict

_DECIDED = ["outcome", "decided_at", "saw_solution", "finished", "rating", "deviation", "change"]


@transaction.atomic
def store_with_verdict(step: Progress, verdict: Verdict) -> Attempt | None:
    """Store the step and what it decides together, so that no reload can undo a miss.

    Returns None if the step can't be stored.
    """
    attempt = _locked_attempt(step.game)
    if attempt is None or not store([step])[0]:
        return None
    attempt.finished |= verdict is Verdict.SOLVED
    _decide(attempt, Attempt.Outcome(verdict.value))
    return attempt


@transaction.atomic
def note_help(game: Game, is_solution: bool) -> None:
    if attempt := _locked_attempt(game):
        attempt.saw_solution |= is_solution
        _decide(attempt, Attempt.Outcome.HELPED)


def find_attempt(game: Game) -> Attempt | None:
    """With its puzzle."""
    if (attempt := sql.find(Attempt, game=game.pk)) and attempt.puzzle_id:
        attempt.puzzle = sql.find(Puzzle, id=attempt.puzzle_id)
    return attempt


def _locked_attempt(game: Game) -> Attempt | None:
    lock_player(locked := game.player_id)
    # Since the game was loaded, its player may have been merged into another.
    while (attempt := find_attempt(game)) and attempt.player_id != locked:
        lock_player(locked := attempt.player_id)
    return attempt


def _decide(attempt: Attempt, outcome: Attempt.Outcome) -> None:
    if not attempt.outcome:
        attempt.outcome, attempt.decided_at = outcome, timezone.now()
        is_solved = outcome is Attempt.Outcome.SOLVED
        counts = attempt.puzzle is not None and not attempt.puzzle.retired
        if counts and attempt.is_first and outcome is not Attempt.Outcome.HELPED:
            rate_attempt(attempt)
        if counts and attempt.run_id:
            run = Run.objects.filter(pk=attempt.run_id, ended=False)
            run.update(solved=F("solved") + int(is_solved), ended=not is_solved)
        if attempt.mistake_id and is_solved:
            Mistake.objects.filter(pk=attempt.mistake_id).update(mended=True)
    values = {name: getattr(attempt, name) for name in _DECIDED}
    values["decided_at"] = connection.ops.adapt_datetimefield_value(attempt.decided_at)
    sql.update(Attempt, "id", _DECIDED, [(attempt.pk, *values.values())])
