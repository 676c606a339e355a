from collections import Counter
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.analysis import BOT_LABELS
from game.coach._report import Line, report_on
from game.coach._retrying import CannotRetryError, retry
from game.coach.models import Advice
from game.play.models import Game


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def review(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = Game.objects.of(request.user).find(game_id)
    if game is None:
        raise Http404("There is no such game here. A review opens only for the game's player.")
    refusal, status = "", 200
    if request.method == "POST":
        line: Line = "better" if request.POST.get("line") == "better" else "played"
        text = request.POST.get("step", "")
        step = int(text) if text.isdecimal() and len(text) < 9 else -1
        try:
            return redirect(retry(game, line, step))
        except CannotRetryError as error:
            refusal, status = str(error), error.status

    report = report_on(game)
    asked = game.advice.values_list("kind", "bot")
    context = {
        "game": game,
        "report": report,
        "moves": report.moves and report.moves.model_dump(),
        "refusal": refusal,
        "asked": Counter(kind.replace("-", "_") for kind, _ in asked),
        "watched": sorted({BOT_LABELS[bot] for kind, bot in asked if kind == Advice.Kind.WATCH}),
    }
    return render(request, "coach/review.html", context, status=status)
