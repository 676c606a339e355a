"""The home page, which brings the apps together."""

import secrets
from datetime import timedelta
from typing import Any

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views.decorators.csrf import ensure_csrf_cookie

from game.common import sql
from game.common.links import absolute_url
from game.common.sharing import Shared
from game.common.views import read_only_page
from game.deals import calendar
from game.deals.days import ensure_day
from game.deals.models import Day
from game.events.announcements import next_event
from game.play.lookups import players_daily
from game.play.models import Game
from game.puzzles.records import dailies_tried
from leaderboard.boards.daily import Board, Entry
from leaderboard.boards.outcomes import verdict_on
from leaderboard.boards.streaks import streaks_of
from leaderboard.leagues.membership import mates_of
from leaderboard.verification.sightings import has_seen

_TOP = 5
_strangers_page, _best = Shared(), Shared()
#: Stands for the visitor's CSRF token in a page that strangers share.
_TOKEN_MARK = secrets.token_hex()


@read_only_page
@ensure_csrf_cookie
def home(request: HttpRequest) -> HttpResponse:
    today = calendar.today()
    if request.session.session_key or get_messages(request):
        return render(request, "home.html", _context(request, ensure_day(today)))

    def render_for_any_stranger() -> str:
        context = {**_context(request, ensure_day(today)), "csrf_token": _TOKEN_MARK}
        return render_to_string("home.html", context, request)

    key = (today, absolute_url(request, "/"), get_language())
    page = _strangers_page.get(key, render_for_any_stranger)
    return HttpResponse(page.replace(_TOKEN_MARK, get_token(request)))


def _context(request: HttpRequest, day: Day) -> dict[str, Any]:
    board = Board(day)
    top = _best.get(board.fingerprint(), lambda: _best_of(board))
    common = {
        "day": day,
        "next_deal": calendar.ends_at(day.date),
        "entries": top,
        "players": board.count_people(),
        "event": next_event(request.user.pk),
    }
    if request.user.pk is None:
        return common
    own, game = Game.objects.of(request.user), board.game_of(request.user.pk)
    mine = board.entry_of(game) if game else None
    yesterdays = players_daily(request.user.pk, sql.find(Day, date=day.date - timedelta(days=1)))
    still_open = list(own.still_open().order_by("-pk"))
    verdict = verdict_on(game) if game else None
    is_done = verdict is not None and verdict.cards_left is not None
    return common | {
        "has_played": bool(game or yesterdays) or own.whole_deals().exists(),
        "has_seen": getattr(request.user, "is_staff", False) and has_seen(request.user.pk, day),
        "game": game,
        "late_game": yesterdays if yesterdays in still_open else None,
        "yesterdays": yesterdays,
        "mine": mine,
        "around": [mine] if mine and mine not in top else [],
        "verdict": verdict,
        "puzzles_tried": dailies_tried(request.user.pk, day.date) if is_done else None,
        "streak": streaks_of(request.user.pk).current,
        "racing": next((each for each in still_open if each.is_in_room), None),
        "mates": mates_of(request).order_by("name").values_list("pk", "name"),
    }


def _best_of(board: Board) -> list[Entry]:
    # Visiting bots could fill the list, so the server's expert is the only bot shown.
    top = [*board.leaders(_TOP), *filter(None, [board.experts_entry()])]
    return sorted(top, key=lambda entry: (entry.cards_left, entry.time_ms))
