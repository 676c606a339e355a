"""Closing games whose time is up."""

import logging
from collections.abc import Iterable
from functools import partial

from django.db import transaction

from game.play import notices
from game.play.logs import DamagedLogError, load
from game.play.models import Game
from game.play.write_path import store

_logger = logging.getLogger(__name__)


def expire(games: Iterable[Game]) -> bool:
    """Close the games as they stand. Returns False if a new move kept one of them open."""
    steps = []
    for game in games:
        try:
            progress = load(game)
        except DamagedLogError:
            # If it stayed open, every run would fail on it again.
            _logger.error("Closed game %s, whose log doesn't replay.", game)
            Game.objects.filter(pk=game.pk).update(closed=True)
        else:
            if not progress.closed:
                steps.append(progress.expire())
    stored = store(steps)
    transaction.on_commit(partial(notices.send, dict.fromkeys(step.game.pk for step in steps)))
    return all(stored)
