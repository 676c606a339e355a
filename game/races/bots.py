"""Bots in a race.

A fair bot's game depends on the deck alone, so it is worked out at the start, with a time for each
action. Whoever next looks at the race stores the actions that have come due. A waiting bot is
therefore only a row, and a restart loses nothing.
"""

import logging
import random
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import lru_cache

from django.db import transaction

from game.analysis import make_bot
from game.engine import DEAL, IllegalActionError, NotationError
from game.play.models import Game
from game.play.progress import Closing, Progress
from game.play.write_path import store
from game.races.models import Racer

_logger = logging.getLogger(__name__)
#: The usual pause before an action. New cards take twice as long to look at.
_PACE_MS = {"expert": 1200, "casual": 1900, "novice": 2800}
_QUICKEST_MS = 350

Script = list[tuple[str, int]]


def write_script(kind: str, game: Game) -> Script:
    line = game.line_of(make_bot(kind))
    script, clock = [], 0
    for before, action in zip([DEAL, *line], [*line, Closing.FINISH], strict=True):
        usual = _PACE_MS[kind] * (2 if before == DEAL else 1)
        clock += max(_QUICKEST_MS, int(usual * min(3, random.lognormvariate(-0.1, 0.45))))
        script.append((str(action), clock))
    return script


def store_due_moves(racers: Iterable[int], now: datetime) -> None:
    due: list[Progress] = []
    bots = list(Racer.objects.filter(pk__in=racers).select_related("game", "race"))
    for bot in bots:
        clock = (min(now, bot.race.ends_at) - bot.game.started_at) // timedelta(milliseconds=1)
        try:
            steps = _steps(bot.game, tuple(map(tuple, bot.script)))[bot.version :]
        except (IllegalActionError, NotationError):  # the other races must go on
            _logger.error("The bot of game %s has a script that doesn't replay.", bot.game)
            steps = []
        due += [] if bot.game.closed else [step for step in steps if step.at_ms <= clock]
        later = [] if now >= bot.race.ends_at else steps
        bot.next_ms = next((step.at_ms for step in later if step.at_ms > clock), None)
    # Two processes may store the same steps. The log takes each once.
    store(due)
    with transaction.atomic():
        for bot in sorted(bots, key=lambda bot: bot.game_id):  # the order that moves lock them in
            Racer.objects.filter(pk=bot.pk).update(next_ms=bot.next_ms)


@lru_cache(maxsize=1000)
def _steps(game: Game, script: tuple[tuple[str, int], ...]) -> list[Progress]:
    steps = [Progress.opening(game)]
    for action, at_ms in script:
        steps.append(steps[-1].replay(action, at_ms))
    return steps[1:]
