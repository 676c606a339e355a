"""Runs of days on which a player finished the daily.

Nothing is stored. A streak is read from the games themselves, so it never waits for a worker and
never needs repair. A void day adds to the streak of whoever played it, and breaks nobody's.
"""

from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from game.deals import calendar
from game.deals.models import Day
from game.play.models import Ending, Game


class Streaks(NamedTuple):
    #: A streak that reached yesterday still counts, even if today hasn't been played yet.
    current: int
    longest: int


def current_streaks(players: Collection[int]) -> dict[int, int]:
    void = void_days()
    return {each: streaks_in(days, void).current for each, days in days_played(players).items()}


def streaks_of(player: int) -> Streaks:
    return streaks_in(days_played([player])[player], void_days())


def days_played(players: Collection[int]) -> dict[int, list[date]]:
    """Each player's days, in order. A game left unfinished counts once its day is over."""
    games = Game.objects.dailies().filter(player__in=players)
    ended = games.annotate(ended=Exists(Ending.objects.filter(game=OuterRef("pk"))))
    today = calendar.today()
    days: dict[int, list[date]] = {player: [] for player in players}
    for day, player, has_ended in sorted(ended.values_list("day__date", "player_id", "ended")):
        if has_ended or day < today:
            days[player].append(day)
    return days


def void_days() -> set[date]:
    return set(Day.objects.exclude(void_notice="").values_list("date", flat=True))


def streaks_in(days: list[date], void: set[date]) -> Streaks:
    def last_needed_before(day: date) -> date:
        while (day := day - timedelta(days=1)) in void:
            pass
        return day

    run = longest = 0
    latest = date.min
    for day in days:
        run = run + 1 if latest >= last_needed_before(day) else 1
        latest, longest = day, max(longest, run)
    return Streaks(run if latest >= last_needed_before(calendar.today()) else 0, longest)
