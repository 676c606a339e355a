"""Bots in a race.

A fair bot's game depends on the deck alone, so it is worked out at the start, with a time for each
action. Whoever next looks at the race stores the actions that have come due. A waiting bot is
therefore only a row, and a restart loses nothing. In a showdown, a round's actions are stored when
it closes, and the times are thinking time.
"""

import logging
import math
import random
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import accumulate, pairwise

from django.db import transaction

from game.analysis import make_bot
from game.engine import DEAL, IllegalActionError, NotationError
from game.play.logs import logs_of
from game.play.models import Game
from game.play.progress import Closing, Progress
from game.play.write_path import store
from game.races.models import Race, Racer

_logger = logging.getLogger(__name__)
#: The usual pause before an action. New cards take twice as long to look at.
_PACE_MS = {"expert": 1200, "casual": 1900, "novice": 2800}
_QUICKEST_MS = 350

Script = list[tuple[str, int]]


def write_script(kind: str, game: Game, round_seconds: int | None = None) -> Script:
    """With ``round_seconds``, the bot hurries through any round that would take it longer."""
    line = game.line_of(make_bot(kind))
    rounds: list[list[int]] = []
    for before in [DEAL, *line]:
        rounds += [[]] if before == DEAL else []
        usual = _PACE_MS[kind] * (2 if before == DEAL else 1)
        rounds[-1].append(max(_QUICKEST_MS, int(usual * min(3, random.lognormvariate(-0.1, 0.45)))))
    limit_ms = 1000 * round_seconds if round_seconds else math.inf
    pauses = (int(pause * min(1, limit_ms / sum(each))) for each in rounds for pause in each)
    return list(zip(map(str, [*line, Closing.FINISH]), accumulate(pauses), strict=True))


def store_rounds(race: Race, last: int) -> list[Progress]:
    """Store a showdown's bots' actions up to the end of round ``last``, and return their games."""
    bots = list(race.racers.exclude(bot="").select_related("game"))
    logs = logs_of([bot.game for bot in bots])
    due, games = [], []
    for bot in bots:
        steps = [Progress.opening(bot.game), *_steps(bot.game, tuple(map(tuple, bot.script)))]
        played = [step for before, step in pairwise(steps) if before.round <= last]
        due += played[len(logs[bot.game_id]) :]
        games.append(played[-1])
    store(due)
    return games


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
