"""Recording how an attempt went. The first miss, help or win decides it for good."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from game.play.progress import Progress
from game.play.write_path import store
from game.puzzles.attempts import lock_player
from game.puzzles.models import Attempt, Mistake, Run
from game.puzzles.ratings import rate_attempt
from game.puzzles.verdicts import Verdict


@transaction.atomic
def store_with_verdict(step: Progress, verdict: Verdict) -> bool:
    """Store the step and what it decides together, so that no reload can undo a miss."""
    attempt = _locked_attempt(step.game.pk)
    if attempt is None or not store([step])[0]:
        return False
    attempt.finished |= verdict is Verdict.SOLVED
    _decide(attempt, Attempt.Outcome(verdict.value))
    return True


@transaction.atomic
def note_help(game: int, is_solution: bool) -> None:
    if attempt := _locked_attempt(game):
        attempt.saw_solution |= is_solution
        _decide(attempt, Attempt.Outcome.HELPED)


def _locked_attempt(game: int) -> Attempt | None:
    attempts = Attempt.objects.filter(game=game)
    # If the player is gone by the time of the lock, they may have been merged into another.
    while (player := attempts.values_list("player_id", flat=True).first()) is not None:
        if lock_player(player):
            return attempts.select_related("player", "puzzle").first()
    return None


def _decide(attempt: Attempt, outcome: Attempt.Outcome) -> None:
    if not attempt.outcome:
        attempt.outcome, attempt.decided_at = outcome, timezone.now()
        is_solved = outcome is Attempt.Outcome.SOLVED
        if attempt.is_first and outcome is not Attempt.Outcome.HELPED:
            rate_attempt(attempt)
        if attempt.run_id and attempt.puzzle and not attempt.puzzle.retired:
            run = Run.objects.filter(pk=attempt.run_id, ended=False)
            run.update(solved=F("solved") + int(is_solved), ended=not is_solved)
        if attempt.mistake_id is not None and is_solved:
            Mistake.objects.filter(pk=attempt.mistake_id).update(mended=True)
    attempt.save()
