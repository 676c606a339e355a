"""The buttons that lead to a puzzle. Following a link to one starts nothing."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from game.analysis import Theme
from game.common.views import View, form_page
from game.deals import calendar
from game.players.guests import ensure_player
from game.players.models import Player
from game.puzzles.attempts import NoneLeftError, start_next, start_puzzle
from game.puzzles.dailies import dailies_of, ensure_dailies
from game.puzzles.mistakes import start_mistake
from game.puzzles.models import Attempt
from game.puzzles.runs import continue_run


def _button(start: Callable[[HttpRequest, Player], Attempt | str]) -> View:
    @form_page
    @wraps(start)
    def view(request: HttpRequest) -> HttpResponse:
        try:
            if request.method == "POST":
                return redirect(start(request, ensure_player(request)))
        except NoneLeftError as error:
            messages.info(request, str(error))
        return redirect("puzzles")

    return view


@_button
def next_puzzle(request: HttpRequest, player: Player) -> Attempt:
    theme = request.POST.get("theme", "")
    if theme not in ("", *Theme):
        raise Http404(_("There is no such theme."))
    return start_next(player, theme)


@_button
def next_daily(request: HttpRequest, player: Player) -> Attempt | str:
    today = calendar.today()
    if request.POST.get("day", str(today)) != str(today):
        raise NoneLeftError(_("A new day has begun, with three new puzzles."))
    ensure_dailies(today)
    to_do = [each.puzzle for each in dailies_of(player.pk, today) if not each.outcome]
    return start_puzzle(player, to_do[0]) if to_do else reverse("puzzles", fragment="daily")


@_button
def next_of_run(request: HttpRequest, player: Player) -> Attempt:
    return continue_run(player)


@_button
def next_mistake(request: HttpRequest, player: Player) -> Attempt:
    return start_mistake(player)
