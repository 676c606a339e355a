"""The calendar of past dailies."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.coach.history import with_scores
from game.common.views import read_only_page
from game.deals import calendar
from game.deals.models import Day
from game.play.models import Game
from leaderboard.boards.periods import Period
from leaderboard.views.parameters import first_date, read_month


@read_only_page
def archive(request: HttpRequest, month: str = "") -> HttpResponse:
    shown = read_month(month)
    in_month = Day.objects.filter(date__range=(shown.first, shown.last))
    days = {day.date: day for day in in_month if calendar.has_closed(day.date)}
    marks = _marks(request, list(days.values()))
    context = month_context(shown, lambda when: {"day": days.get(when), **marks[when]})
    context["has_past"] = calendar.has_closed(first_date())
    return render(request, "leaderboard/archive.html", context)


def _marks(request: HttpRequest, days: list[Day]) -> defaultdict[date, dict[str, int]]:
    """For each date: the best unaided score, and whether a game had help or is to be continued."""
    games = Game.objects.of(request.user).filter(Q(day__in=days) | Q(past_day__in=days))
    unfinished = set(games.practice().unfinished().values_list("pk", flat=True))
    fields = ["pk", "day__date", "past_day__date", "cards_left", "helped"]
    marks: defaultdict[date, dict[str, int]] = defaultdict(dict)
    for pk, ranked, replayed, cards_left, helped in (
        with_scores(games).order_by("pk").values_list(*fields)
    ):
        mark = marks[ranked or replayed]
        mark["is_open"] = pk in unfinished
        if cards_left and helped and replayed:
            mark["helped"] = True
        elif cards_left:
            mark["cards_left"] = min(cards_left, mark.get("cards_left", cards_left))
    return marks


def month_context(month: Period, facts: Callable[[date], dict[str, Any]]) -> dict[str, Any]:
    """A month in weeks, with each date's ``facts``. A profile shows one too."""
    today = calendar.today()
    return {
        "month": month,
        "today": today,
        "earlier": month.earlier(first_date()),
        "later": month.later(today),
        "weeks": [[{"date": each, **facts(each)} for each in week] for week in month.weeks()],
    }
