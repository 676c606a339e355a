"""The calendar of past dailies."""

import re
from calendar import Calendar
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Min, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.deals import calendar
from game.deals.models import Day
from game.play.models import Game


class _Square(NamedTuple):
    date: date
    #: Set if it had a daily that has closed.
    day: Day | None
    #: The visitor's best at that deal, on the day or since.
    cards_left: int | None


@require_safe
@never_cache
def archive(request: HttpRequest, month: str = "") -> HttpResponse:
    today = calendar.today()
    first_day = Day.objects.filter(date__lte=today).order_by("date").first()
    earliest = (first_day.date if first_day else today).replace(day=1)
    shown = _read_month(month, earliest, today)
    following = (shown + timedelta(days=31)).replace(day=1)

    in_month = Day.objects.filter(date__gte=shown, date__lt=following)
    days = {day.date: day for day in in_month if calendar.has_closed(day.date)}
    scores = _best_scores(request, list(days.values()))
    context = {
        "month": shown,
        "today": today,
        "earlier": shown - timedelta(days=1) if shown > earliest else None,
        "later": following if following <= today else None,
        "has_past": first_day and calendar.has_closed(first_day.date),
        "weeks": [
            [_Square(each, days.get(each), scores.get(each)) for each in week]
            for week in Calendar().monthdatescalendar(shown.year, shown.month)
        ],
    }
    return render(request, "leaderboard/archive.html", context)


def _read_month(text: str, earliest: date, today: date) -> date:
    if not text:
        return today.replace(day=1)
    if not re.fullmatch("[1-9][0-9]{3}-(0[1-9]|1[0-2])", text):
        raise Http404(f"That is not a month. Write it like {today:%Y-%m}.")
    month = date.fromisoformat(f"{text}-01")
    if not earliest <= month <= today:
        raise Http404(f"The archive runs from {earliest:%B %Y} to {today:%B %Y}.")
    return month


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
