from datetime import date
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.bot import Level
from game.common.views import read_only_page
from game.engine import RULE_SETS, STANDARD
from game.play.deck_codes import deck_from_code
from game.play.forms import ChallengeForm, PracticeForm
from game.play.lookups import visitors_game
from game.play.models import Game, GameQuerySet
from game.play.new_games import start_daily, start_past_daily, start_practice, start_retry
from game.play.secrecy import holds_secret, past_daily
from game.players.guests import ensure_player

_DEAL_KEYS = ("seed", "deck", "code")


@require_http_methods(["GET", "HEAD", "POST"])
def play_daily(request: HttpRequest) -> HttpResponse:
    # Following a link must not start anyone's clock.
    return redirect(start_daily(ensure_player(request)) if request.method == "POST" else "home")


@require_http_methods(["GET", "HEAD", "POST"])
def practice(request: HttpRequest) -> HttpResponse:
    if "day" in request.POST:
        return _play_past_daily(request)
    if request.method != "POST" and any(request.GET.get(key, "").strip() for key in _DEAL_KEYS):
        return _shared_deal(request)
    games = Game.objects.of(request.user).practice()
    last = games.exclude(level="").order_by("id").last()
    initial = {"rules": last.rules, "level": last.level} if last else {}
    form = PracticeForm(request.POST if request.method == "POST" else None, initial=initial)
    if not form.is_valid():
        status = 400 if form.is_bound else 200
        context = {"form": form, "unfinished": _latest_if_unfinished(games)}
        return render(request, "play/practice.html", context, status=status)
    chosen = form.cleaned_data
    deal = chosen["deck"] or chosen["seed"] or Level(chosen["level"] or Level.RANDOM)
    sent = (
        {} if isinstance(deal, Level) else ChallengeForm(request.POST, prefix="sent").game_fields()
    )
    return redirect(
        start_practice(ensure_player(request), RULE_SETS[chosen["rules"]], deal, **sent)
    )


def _latest_if_unfinished(games: GameQuerySet) -> Game | None:
    return Game.objects.unfinished().filter(pk=games.order_by("-id").values("pk")[:1]).first()


def _play_past_daily(request: HttpRequest) -> HttpResponse:
    try:
        day = past_daily(date.fromisoformat(request.POST["day"]))
    except ValueError:
        day = None
    if day is None:
        raise Http404(_("That day has no daily that has closed."))
    begun = _latest_if_unfinished(Game.objects.of(request.user).filter(past_day=day))
    return redirect(begun or start_past_daily(ensure_player(request), day))


def _shared_deal(request: HttpRequest) -> HttpResponse:
    """A link only offers its deal, so that fetching a preview of it starts nothing."""
    given = {"rules": STANDARD.name, **request.GET.dict(), "level": ""}
    if code := given.get("code", "").strip():
        try:
            given["deck"] = deck_from_code(code)
        except ValueError:
            raise Http404(_("That link to a deal is damaged or cut short.")) from None
    form = PracticeForm(given)
    if not form.is_valid():
        return render(request, "play/practice.html", {"form": form}, status=400)
    offered = Game(rules=form.cleaned_data["rules"], **ChallengeForm(request.GET).game_fields())
    return render(request, "play/shared.html", {"form": form, "deal": offered})


@require_http_methods(["GET", "HEAD", "POST"])
def restart(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = _own_game(request, game_id)
    if game.is_on_board:
        raise PermissionDenied(
            _("A daily is played once. When its day closes, it joins the archive.")
        )
    if holds_secret(game):
        raise PermissionDenied(_("A race's deal can be practised once the race is over."))
    return redirect(start_retry(game) if request.method == "POST" else game)


@read_only_page
def table(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = _own_game(request, game_id)
    if game.is_in_room:
        return redirect("race_game", game_id)
    return render(request, "play/table.html", {"game": game})


def _own_game(request: HttpRequest, game_id: UUID) -> Game:
    missing = _("There is no such game here. A game opens only in the browser that began it.")
    return visitors_game(request, game_id, missing)
