from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.bot import Level
from game.engine import RULE_SETS
from game.play._forms import PracticeForm
from game.play.models import Game
from game.play.starting import start_daily, start_practice
from game.players.guests import player_for


@require_http_methods(["GET", "HEAD", "POST"])
def play_daily(request: HttpRequest) -> HttpResponse:
    # Following a link must not start anyone's clock.
    return redirect(start_daily(player_for(request)) if request.method == "POST" else "home")


@require_http_methods(["GET", "HEAD", "POST"])
def practice(request: HttpRequest) -> HttpResponse:
    practised = Game.objects.of(request.user).filter(day=None).exclude(level="")
    last = practised.order_by("id").values("rules", "level").last() or {}
    form = PracticeForm(request.POST if request.method == "POST" else None, initial={**last})
    if not form.is_valid():
        status = 400 if form.is_bound else 200
        return render(request, "play/practice.html", {"form": form}, status=status)
    chosen = form.cleaned_data
    deal = chosen["deck"] or chosen["seed"] or Level(chosen["level"] or Level.RANDOM)
    return redirect(start_practice(player_for(request), RULE_SETS[chosen["rules"]], deal))


@require_safe
@never_cache
def table(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = Game.objects.of(request.user).find(game_id)
    if game is None:
        raise Http404("There is no such game here. A game opens only in the browser that began it.")
    return render(request, "play/table.html", {"game": game})
