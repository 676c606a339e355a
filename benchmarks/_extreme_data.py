"""Makes the longest game, the longest history and the fullest race that a site is likely to see."""

from datetime import timedelta
from itertools import cycle, islice

from django.db import transaction
from django.utils import timezone

from game.coach.models import Assessment
from game.common.sql import insert
from game.deals import calendar
from game.deals.models import Day
from game.play.models import Ending, Game, LogEntry
from game.play.progress import MOST_ACTIONS, Progress
from game.play.write_path import store
from game.players.models import Player
from game.races.models import Race, Racer
from leaderboard.boards.tallies import update_boards
from leaderboard.models import Result
from tests.support.decks import WINNABLE, best_line, losing_line

DAYS, RACES = 1095, 100
_PACE_MS = 500


def past_days(count: int) -> list[Day]:
    """The closed days, latest first."""
    dates = [calendar.today() - timedelta(days=2 + ago) for ago in range(count)]
    days = (Day(date=when, deck=WINNABLE, graded=True, started=True, best=4) for when in dates)
    Day.objects.bulk_create(days, ignore_conflicts=True)
    return list(Day.objects.filter(date__in=dates).order_by("-date"))


def play_longest(game: Game) -> Game:
    """Fill its log by getting stuck and undoing, so that every other action is an ending."""
    line = losing_line(game.deck)
    actions = [*line, *islice(cycle(["u", line[-1]]), MOST_ACTIONS - len(line))]
    steps = [Progress.opening(game)]
    for number, action in enumerate(actions, 1):
        steps.append(steps[-1].replay(action, 50 * number))
    store(steps[1:])
    return game


def longest_daily(player: Player, day: Day) -> Game:
    game = Game.of_day(player, day, started_at=calendar.ends_at(day.date) - timedelta(hours=1))
    game.save()
    return play_longest(game)


@transaction.atomic
def give_history(player: Player, rivals: list[Player]) -> None:
    """A won daily on each day of three years, and some races against ``rivals``."""
    now, line = timezone.now(), best_line(WINNABLE)
    score = {"cards_left": 4, "time_ms": _PACE_MS * len(line)}
    dailies = Game.objects.bulk_create(
        Game.of_day(player, day, started_at=calendar.ends_at(day.date) - timedelta(hours=1))
        for day in past_days(DAYS)
    )
    raced = []
    for _ in range(RACES):
        race = Race.objects.create(number=1, starts_at=now, ends_at=now, settled=True)
        for each in [player, *rivals]:
            game = Game.objects.create(
                player=each, mode="race", deck=WINNABLE, started_at=now, closes_at=now
            )
            Racer.objects.create(race=race, game=game, verdict="verified", rank=1, **score)
            raced += [game] * (each == player)
    player.games.update(closed=True)
    games = dailies + raced
    insert(
        LogEntry,
        ("game", "number", "action", "at_ms"),
        [(game.pk, at, move, _PACE_MS * at) for game in games for at, move in enumerate(line, 1)],
    )
    won = {"version": len(line), "kind": "won", "cards_left": 4, "at_ms": score["time_ms"]}
    endings = Ending.objects.bulk_create(Ending(game=game, pending=False, **won) for game in games)
    Assessment.objects.bulk_create(Assessment(game=game, ready=True, accuracy=90) for game in games)
    Result.objects.bulk_create(
        Result(ending=ending, game=game, day=game.day, status="verified", **score)
        for game, ending in zip(dailies, endings, strict=False)
    )
    update_boards(player.pk)
