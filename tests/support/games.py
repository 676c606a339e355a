"""Playing games in the test's own process, through the server's write path."""

import uuid
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from game.deals import calendar
from game.deals.changes import pinned_day, replace
from game.deals.models import Day
from game.engine import STANDARD, parse_action
from game.play.logs import load
from game.play.new_games import start_daily
from game.play.progress import Closing
from game.play.write_path import store
from game.players.models import Player
from leaderboard.tasks import verify
from tests.support.decks import WINNABLE

PASSWORD = "a long phrase"


def new_player(name="", **fields):
    return Player.objects.create_user(uuid.uuid4().hex, name=name, **fields)


def new_account(name, **fields):
    return Player.objects.create_user(name, name=name, password=PASSWORD, **fields)


def signed_in(player):
    client = Client()
    client.force_login(player)
    return client


def next_day(clock, days=1):
    """Move on, to a day that has the deck that the tests know."""
    clock.shift(timedelta(days=days))
    return Day.objects.create(date=calendar.today(), deck=WINNABLE, graded=True, best=4)


def pin(when, deal, rules=STANDARD):
    return replace(pinned_day(when, deal, rules))


def play(game, actions):
    progress, steps = load(game), []
    for action in actions:
        action = Closing.FINISH if action == "finish" else parse_action(action)
        progress = progress.play(action, timezone.now())
        steps.append(progress)
    assert all(store(steps))
    return progress


def ranked_game(clock, actions, seconds, name="", player=None):
    """A daily game, played ``seconds`` after it began, and verified."""
    game = start_daily(player or new_player(name))
    clock.shift(timedelta(seconds=seconds))
    play(game, actions)
    verify()
    return game
