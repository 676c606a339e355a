"""Playing games in the test's own process, through the server's write path."""

import uuid
from datetime import timedelta

from django.utils import timezone

from game.engine import parse_action
from game.play.progress import Closing
from game.play.reading import load
from game.play.starting import start_daily
from game.play.writing import store
from game.players.models import Player
from leaderboard.tasks import verify


def new_player(name=""):
    return Player.objects.create_user(uuid.uuid4().hex, name=name)


def play(game, actions):
    progress, steps = load(game), []
    for action in actions:
        action = Closing.FINISH if action == "finish" else parse_action(action)
        progress = progress.play(action, timezone.now())
        steps.append(progress)
    assert all(store(steps))
    return progress


def ranked_game(clock, actions, seconds, name=""):
    """A new player's daily game, played ``seconds`` after it began, and verified."""
    game = start_daily(new_player(name))
    clock.shift(timedelta(seconds=seconds))
    play(game, actions)
    verify(game.pk)
    return game
