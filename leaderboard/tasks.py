import logging
import random

from game.common import pressure
from game.common.task_queue import lane_task
from game.play.models import Ending, Game
from leaderboard.boards.outcomes import tell_players
from leaderboard.verification.results import record_results

_BATCH = 50

_logger = logging.getLogger(__name__)


@lane_task("leaderboard.verify", pause_seconds=0.5)
def verify() -> bool:
    """Verify and rank a batch of the pending endings, and tell their players."""
    # The endings of a newly pinned day wait until it has been graded.
    waiting = Ending.objects.filter(pending=True, game__day__graded=True).order_by("game_id")
    first = list(waiting.values_list("game_id", flat=True).distinct()[: 10 * _BATCH])
    if len(first) > _BATCH // 2:
        pressure.press()
    # Choose at random, so that several workers seldom replay the same game.
    chosen = random.sample(first, min(_BATCH, len(first)))
    games = list(Game.objects.filter(pk__in=chosen).select_related("day", "player"))
    if recorded := games and record_results(games):
        _logger.info("Verified the endings of %d games.", len(recorded))
        tell_players(recorded)
    return bool(recorded) and len(first) > len(recorded)
