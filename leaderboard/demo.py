"""Bots that stand in for people. They play real games, which are verified like any other."""

import random
from datetime import date, timedelta

from django.utils import timezone

from game.analysis import Oracle
from game.bot import Casual
from game.deals import calendar, days
from game.deals.models import Day
from game.engine import DEAL, UNDO, Action
from game.play import expert
from game.play.models import Game
from game.play.progress import Closing, Progress
from game.play.write_path import store
from game.players.models import Player
from leaderboard.leagues import membership
from leaderboard.verification.results import record_results

_IN_THE_LEAGUE = 8


class Demo:
    def __init__(self, count: int) -> None:
        self._chance = random.Random()
        self.players = [_bot(number, f"Demo Bot {number}") for number in range(1, count + 1)]
        #: For each bot: its chance of playing on a day, and its seconds for an action.
        self._habits = {
            player: (self._chance.uniform(0.5, 1.1), self._chance.uniform(0.7, 3))
            for player in self.players
        }
        self.league = membership.create(self.players[0], "Demo League")
        for player in self.players[:_IN_THE_LEAGUE]:
            membership.join(self.league, player)
        # These two give a moderator something to look at.
        self._hasty = _bot(count + 1, "Demo Bot, too quick")
        self._oracle = _bot(count + 2, "Demo Bot, sees the stock")
        self.players += [self._hasty, self._oracle]

    def play_day(self, when: date) -> None:
        day = days.ensure_day(when)
        days.begin(day)
        for player, (keenness, pace) in self._habits.items():
            if self._chance.random() < keenness:
                self._play(player, day, self._casual_line(day), pace)
        if self._chance.random() < 0.3 or when == calendar.today():
            self._play(self._hasty, day, self._casual_line(day), 0.04)
            self._play(self._oracle, day, day.line_of(Oracle()), 3)
        expert.play_day(day)
        record_results(list(Game.objects.filter(day=day).select_related("day", "player")))

    def _casual_line(self, day: Day) -> list[Action]:
        line = day.line_of(Casual())
        for _ in range(self._chance.choice([0, 0, 1, 3])):  # second thoughts
            at = self._chance.randrange(len(line))
            if line[at] != UNDO and (line[at] != DEAL or self._chance.random() < 0.7):
                line[at:at] = [line[at], UNDO]
        return line

    def _play(self, player: Player, day: Day, line: list[Action], pace: float) -> None:
        pauses = [timedelta(seconds=pace * self._chance.uniform(0.5, 1.5)) for _ in line]
        latest = min(timezone.now(), calendar.ends_at(day.date))
        clock = latest - sum(pauses, timedelta())
        game = Game.of_day(player, day, started_at=clock)
        game.save()
        steps = [Progress.opening(game)]
        for action, pause in zip(line, pauses, strict=True):
            clock += pause
            steps.append(steps[-1].play(action, clock))
        store([*steps, steps[-1].play(Closing.FINISH, clock)])


def _bot(number: int, name: str) -> Player:
    return Player.objects.create_user(f"demo-{number}@bots", name=name, is_bot=True, is_demo=True)
