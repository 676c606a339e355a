"""Runs of days on which a player finished the daily.

Nothing is stored. A streak is read from the games themselves, so it never waits for a worker and
never needs repair. A void day adds to the streak of whoever played it, and breaks nobody's.
"""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from game.deals import calendar
from game.deals.models import Day
from game.play.models import Ending, Game


class Streaks(NamedTuple):
    #: It lasts through today whether or not today has been played yet.
    current: int
    longest: int


def days_played(player: int) -> list[date]:
    """In order. A game left unfinished counts once its day is over, when it is scored."""
    games = Game.objects.dailies().filter(player_id=player)
    ended = games.annotate(ended=Exists(Ending.objects.filter(game=OuterRef("pk"))))
    today = calendar.today()
    rows = ended.values_list("day__date", "ended")
    return sorted(day for day, has_ended in rows if has_ended or day < today)


def streaks_of(player: int) -> Streaks:
    return streaks_in(days_played(player))


def streaks_in(days: list[date]) -> Streaks:
    void = set(Day.objects.exclude(void_notice="").values_list("date", flat=True) if days else ())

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
