from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.deals import calendar
from game.deals.models import Day
from game.play.models import Game
from game.play.reading import is_secret
from leaderboard._browsing import count_pages, read_date, read_page
from leaderboard.board import Board, View


@require_safe
@never_cache
def board(request: HttpRequest, date: str = "today") -> HttpResponse:
    when, today = read_date(date), calendar.today()
    try:
        view = View(request.GET.get("view", View.EVERYONE))
        page = int(request.GET.get("page", 1))
    except ValueError:
        raise Http404("The board has no such view or page.") from None

    shown = Board(when, view)
    pages = count_pages(shown)
    game = Game.objects.of(request.user).filter(day__date=when).first()
    day = Day.objects.filter(date=when).first()
    dates = Day.objects.values_list("date", flat=True).order_by("date")
    context = {
        "date": when,
        "is_today": when == today,
        "earlier": dates.filter(date__lt=when).last(),
        "later": None
        if when == today
        else dates.filter(date__gt=when, date__lt=today).first() or today,
        "view": view.value,
        "page": page,
        "pages": pages,
        "players": shown.count_people(),
        "day": day,
        "can_practise": day and not is_secret(day),
        "expert": shown.experts_entry(),
        "entries": read_page(shown, page, pages),
        "game": game,
        "mine": shown.entry_of(game) if game else None,
    }
    return render(request, "leaderboard/board.html", context)
