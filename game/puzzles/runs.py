"""A run: ever harder puzzles, until the first miss."""

import random

from django.db.models import Max
from django.utils.translation import gettext as _

from game.players.models import Player
from game.puzzles.attempts import NoneLeftError, begin, resume, seen_them_all, starting
from game.puzzles.choosing import nearest, unseen_by
from game.puzzles.models import Attempt, Run
from game.puzzles.stock import ensure_stock

#: The rating that a run's first puzzle is aimed at, and what each puzzle solved adds.
_START, _STEP = 920, 60


def best_run(player: int | None, but: Run | None = None) -> int:
    runs = Run.objects.filter(player=player)
    return (runs.exclude(pk=but.pk) if but else runs).aggregate(best=Max("solved"))["best"] or 0


def continue_run(player: Player) -> Attempt:
    """The next puzzle of the player's run, or of a new one."""
    ensure_stock()
    with starting(player):
        run = Run.objects.get_or_create(player=player, ended=False)[0]
        if attempt := resume(run.attempts.all()):
            return attempt
        harder = unseen_by(player)
        if hardest := run.attempts.aggregate(most=Max("puzzle_rating"))["most"]:
            harder = harder.filter(rating__gt=hardest)
        if puzzle := nearest(harder, _START + _STEP * (run.solved + random.random() / 2)):
            return begin(player, puzzle, run=run)
        if not hardest:
            raise seen_them_all()
        Run.objects.filter(pk=run.pk).update(ended=True)
    raise NoneLeftError(_("Your run is complete: there is no harder puzzle."))
