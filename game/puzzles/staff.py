"""What staff do to puzzles: retire them, restore them, and look at their solutions."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.deals import calendar
from game.players.models import Player
from game.puzzles.attempts import ensure_game, lock_player
from game.puzzles.models import Attempt, Puzzle
from game.puzzles.outcomes import note_help

_BATCH = 500


def set_retired(staff: Player, puzzles: QuerySet[Puzzle], retired: bool) -> int:
    """Returns how many changed. Each batch is a transaction, so that play isn't held up."""
    keys, changed = list(puzzles.exclude(retired=retired).values_list("pk", flat=True)), 0
    for first in range(0, len(keys), _BATCH):
        batch = Puzzle.objects.filter(pk__in=keys[first : first + _BATCH]).exclude(retired=retired)
        with transaction.atomic():
            locked = list(batch.select_for_update(no_key=True).order_by("pk").only("code"))
            if retired:  # ``ensure_dailies`` fills the slot again
                batch.filter(daily_date=calendar.today()).update(daily_date=None, daily_slot=None)
            changed += batch.update(retired=retired)
            LogEntry.objects.log_actions(
                staff.pk, locked, CHANGE, "Retired." if retired else "Restored."
            )
    return changed


def may_see_solution(staff: Player, puzzle: Puzzle) -> bool:
    """As for any player, once their first try is decided."""
    return staff.attempts.filter(puzzle=puzzle, is_first=True).exclude(outcome="").exists()


@transaction.atomic
def give_up_first_try(staff: Player, puzzle: Puzzle) -> None:
    """Record it as helped, as the table's Solution button would."""
    lock_player(staff.pk)
    attempt, _ = staff.attempts.get_or_create(
        puzzle=puzzle,
        is_first=True,
        defaults={
            "outcome": Attempt.Outcome.HELPED,
            "decided_at": timezone.now(),
            "saw_solution": True,
            "puzzle_rating": puzzle.rating,
            "puzzle_deviation": puzzle.deviation,
        },
    )
    if not attempt.outcome:
        game = ensure_game(attempt).game
        assert game is not None
        note_help(game, is_solution=True)
