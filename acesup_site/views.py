"""The home page, which brings the apps together."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie

from game.common.views import read_only_page
from game.deals import calendar
from game.deals.days import ensure_day
from game.play.models import Game
from game.play.modes import Mode
from leaderboard.boards.daily import Board
from leaderboard.boards.outcomes import verdict_on
from leaderboard.boards.streaks import streaks_of
from leaderboard.leagues.membership import mates_of
from leaderboard.verification.sightings import has_seen

_TOP = 5


@read_only_page
@ensure_csrf_cookie
def home(request: HttpRequest) -> HttpResponse:
    day = ensure_day(calendar.today())
    own = Game.objects.of(request.user)
    games = own.dailies()
    board = Board(day)
    game = board.game_of(request.user.pk)
    # Visiting bots could fill the list, so the server's expert is the only bot shown.
    top = board.leaders(_TOP)
    top += filter(None, [board.experts_entry()])
    mine = board.entry_of(game) if game else None
    context = {
        "day": day,
        "has_played": game is not None or own.exists(),
        "has_seen": getattr(request.user, "is_staff", False) and has_seen(request.user.pk, day),
        "next_deal": calendar.ends_at(day.date),
        "game": game,
        "late_game": games.still_open().filter(day__date__lt=day.date).first(),
        "entries": sorted(top, key=lambda entry: (entry.cards_left, entry.time_ms)),
        "mine": mine,
        "around": [mine] if mine and mine not in top else [],
        "verdict": game and verdict_on(game),
        "streak": request.user.pk and streaks_of(request.user.pk).current,
        "racing": own.filter(mode=Mode.RACE, day=None).still_open().last(),
        "mates": mates_of(request).order_by("name").values_list("pk", "name"),
        "yesterdays": games.filter(day__date=day.date - timedelta(days=1)).first(),
        "players": board.count_people(),
    }
    return render(request, "home.html", context)
