"""A month laid out in weeks, for the archive and for profiles."""

from calendar import Calendar
from collections.abc import Callable
from datetime import date
from typing import Any

from game.deals import calendar
from leaderboard.boards.periods import Period
from leaderboard.views.parameters import first_date


def month_context(month: Period, facts: Callable[[date], dict[str, Any]]) -> dict[str, Any]:
    today = calendar.today()
    weeks = Calendar().monthdatescalendar(month.first.year, month.first.month)
    return {
        "month": month,
        "today": today,
        "earlier": month.earlier(first_date()),
        "later": month.later(today),
        "weeks": [[{"date": each, **facts(each)} for each in week] for week in weeks],
    }
