"""The form that reports a player, or one of their results."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from game.common.views import form_page
from game.play.models import Game
from game.players.guests import ensure_player
from game.players.models import Player
from leaderboard.reports import queue
from leaderboard.reports.forms import ReportForm
from leaderboard.views.profile import public_player


@form_page
def of_player(request: HttpRequest, player_id: int) -> HttpResponse:
    player = public_player(request, player_id)
    return _report(request, player, None, reverse("profile", args=[player.pk]))


@form_page
def of_game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = Game.objects.find(game_id)
    if game is None or game.is_private:
        raise Http404(_("There is no such result. It may have been removed already."))
    if game.day:
        return _report(request, game.player, game, reverse("board", args=[game.day.date]))
    return _report(request, game.player, game, game.racer.race.get_absolute_url())


def _report(request: HttpRequest, player: Player, game: Game | None, back: str) -> HttpResponse:
    if not player.is_active:
        messages.info(request, _("A moderator has banned that player already."))
        return redirect(back)
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        queue.add(ensure_player(request), player, game, **form.cleaned_data)
        messages.success(request, _("Thank you. A moderator will look at your report."))
        return redirect(back)
    context = {"form": form, "player": player, "game": game, "back": back}
    return render(request, "reports/report.html", context, status=400 if form.is_bound else 200)
