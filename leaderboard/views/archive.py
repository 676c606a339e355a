"""The calendar of past dailies."""

from collections.abc import Callable
from datetime import date
from typing import Any

from django.db.models import Min, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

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
    scores = _best_scores(request, list(days.values()))
    context = month_context(
        shown, lambda when: {"day": days.get(when), "cards_left": scores.get(when)}
    )
    context["has_past"] = calendar.has_closed(first_date())
    return render(request, "leaderboard/archive.html", context)


def _best_scores(request: HttpRequest, days: list[Day]) -> dict[date, int]:
    games = Game.objects.of(request.user).filter(Q(day__in=days) | Q(past_day__in=days))
    ended = games.values_list("day__date", "past_day__date").annotate(
        best=Min("endings__cards_left")
    )
    scores: dict[date, int] = {}
    for ranked, replayed, cards_left in ended.filter(best__isnull=False):
        when = ranked or replayed
        scores[when] = min(cards_left, scores.get(when, cards_left))
    return scores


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
