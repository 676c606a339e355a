"""The calendar at a glance. Nothing here names a seed or a card."""

from datetime import date, timedelta
from itertools import pairwise
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery, Sum

from game.deals import calendar
from game.deals.models import Day
from game.deals.tasks import DAYS_AHEAD
from game.engine import WIN
from leaderboard.boards.periods import Period
from leaderboard.models import Tally, View


def with_player_counts(days: QuerySet[Day]) -> QuerySet[Any]:
    """Annotate each day with the number of ranked ``players``, and of ``winners`` among them."""
    tallies = Tally.objects.filter(day=OuterRef("pk"), view=View.EVERYONE)

    def people(rows: QuerySet[Tally]) -> Subquery:
        return Subquery(rows.values("day").annotate(count=Sum("people")).values("count"))

    return days.annotate(players=people(tallies), winners=people(tallies.filter(cards_left=WIN)))


def proven_best(day: Day) -> str:
    if day.best is None:
        return "Not proved" if day.graded else "Grading…"
    if not day.is_unwinnable:
        return "Winnable"
    return (
        f"Unwinnable: {day.best} left"
        + ", unconfirmed" * day.unconfirmed
        + ", confirmed" * day.may_be_unwinnable
    )


def bots_result(day: Day) -> str:
    return {None: "", WIN: "Won"}.get(day.expert_leaves, f"{day.expert_leaves} left")


def win_rate(day: Any) -> str:
    return f"{(day.winners or 0) / day.players:.0%}" if day.players else ""


def gaps() -> list[tuple[date, date]]:
    """The first and last date of each run of days with no deal, up to the last planned day."""
    today, day = calendar.today(), timedelta(days=1)
    dates = Day.objects.filter(date__gte=today).order_by("date").values_list("date", flat=True)
    return [(a + day, b - day) for a, b in pairwise([today - day, *dates]) if b - a > day]


def month_context(month: Period) -> dict[str, Any]:
    today = calendar.today()
    days = {
        day.date: day
        for day in with_player_counts(Day.objects.filter(date__range=(month.first, month.last)))
    }
    return {
        "month": month,
        "today": today,
        "days_ahead": DAYS_AHEAD,
        "earlier": month.earlier(date.min),
        "later": month.later(date.max),
        "weeks": [
            [{"date": each, "day": days.get(each)} for each in week] for week in month.weeks()
        ],
    }
