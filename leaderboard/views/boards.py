"""The pages of a day's board and of the standings."""

import datetime
from typing import Any

from django.db.models import Max, Min, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from game.common.sharing import Shared
from game.common.views import read_only_page
from game.deals import calendar
from game.deals.models import Day
from game.play.models import Ending, Game
from game.play.secrecy import is_secret
from leaderboard.boards.daily import Board
from leaderboard.boards.outcomes import verdict_on
from leaderboard.boards.pages import board_sheet, standings_sheet
from leaderboard.leagues.membership import leagues_of, members_of, own_league
from leaderboard.models import View
from leaderboard.views.parameters import first_date, page_number, read_date, read_period

_dates = Shared()


@read_only_page
def board(request: HttpRequest, date: str = "today") -> HttpResponse:
    when, today = read_date(date), calendar.today()
    try:
        view = View(request.GET.get("view", View.EVERYONE))
    except ValueError:
        raise Http404(_("The board has no such view.")) from None
    chosen = _choices(request)
    shown = Board(when, view, members_of(chosen["league"]))
    game = shown.game_of(request.user.pk)
    sheet = board_sheet(shown, chosen["page"], game)
    verdict = game and verdict_on(game)
    dates = _dates.get((when, today), lambda: _dates_around(when, today))
    context = {
        **chosen,
        "sheet": sheet,
        "field": sheet.model_dump(mode="json", include={"histogram", "best", "expert", "me"}),
        "span": "day",
        "is_today": when == today,
        "earlier": dates["earlier"],
        "later": when < today and (dates["later"] or today),
        "view": view.value,
        "day": shown.day,
        "number": (when - (dates["first"] or today)).days + 1,
        "is_closed": shown.day and not is_secret(shown.day),
        "is_scoring": shown.day and calendar.has_closed(when) and _has_unscored_games(shown.day),
        "game": game,
        "may_be_listed": game and (view is not View.BOTS or getattr(request.user, "is_bot", False)),
        "verdict": verdict if verdict and verdict.status not in ("none", "verified") else None,
    }
    return render(request, "leaderboard/board.html", context)


@read_only_page
def standings(request: HttpRequest, period: str = "week") -> HttpResponse:
    shown, chosen = read_period(period), _choices(request)
    among = members_of(chosen["league"])
    context = {
        **chosen,
        "sheet": standings_sheet(shown, among, chosen["page"], request.user.pk),
        "period": shown,
        "span": shown.kind,
        "earlier": shown.earlier(first_date()),
        "later": shown.later(calendar.today()),
    }
    return render(request, "leaderboard/standings.html", context)


def _dates_around(when: datetime.date, today: datetime.date) -> dict[str, Any]:
    return Day.objects.filter(date__lt=today).aggregate(
        first=Min("date"),
        earlier=Max("date", filter=Q(date__lt=when)),
        later=Min("date", filter=Q(date__gt=when)),
    )


def _has_unscored_games(day: Day) -> bool:
    """Games that are left open get their results a little after their day closes."""
    overdue = Game.objects.filter(closed=False, closes_at__lte=timezone.now(), day=day)
    return overdue.exists() or Ending.objects.filter(pending=True, game__day=day).exists()


def _choices(request: HttpRequest) -> dict[str, Any]:
    wanted, leagues = request.GET.get("league"), list(leagues_of(request))
    listed = next((each for each in leagues if str(each.public_id) == wanted), None)
    return {
        "page": page_number(request),
        "league": (listed or own_league(request, wanted)) if wanted else None,
        "leagues": leagues,
    }
