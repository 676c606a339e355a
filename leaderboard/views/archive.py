"""The calendar of past dailies."""

from datetime import date

from django.db.models import Min, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.deals import calendar
from game.deals.models import Day
from game.play.models import Game
from leaderboard.views.months import month_context
from leaderboard.views.parameters import first_date, read_month


@require_safe
@never_cache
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
