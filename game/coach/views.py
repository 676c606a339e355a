from collections import Counter
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from game.analysis import BOT_LABELS
from game.coach.models import Advice
from game.coach.reports import Line, request_report
from game.coach.retries import retry
from game.common.refusals import RefusedError
from game.common.views import form_page
from game.play.models import Game


@form_page
def review(request: HttpRequest, game_id: UUID) -> HttpResponse:
    missing = "There is no such game here. A review opens only for the game's player."
    game = Game.objects.own(request, game_id, missing)
    refusal, status = "", 200
    if request.method == "POST":
        line: Line = "better" if request.POST.get("line") == "better" else "played"
        text = request.POST.get("step", "")
        step = int(text) if text.isdecimal() and len(text) < 9 else -1
        try:
            return redirect(retry(game, line, step))
        except RefusedError as error:
            refusal, status = str(error), error.status

    report = request_report(game)
    moves = report.moves
    given = game.advice.filter(status=Advice.Status.ANSWERED)
    asked = given.values_list("kind", "bot")
    context = {
        "game": game,
        "report": report,
        "moves": moves and moves.model_dump(),
        "mistake_rounds": moves and sorted({moves.played[at].round for at in moves.later_mistakes}),
        "refusal": refusal,
        "asked": Counter(kind.replace("-", "_") for kind, _ in asked),
        "retry": given.filter(kind=Advice.Kind.RETRY).first(),
        "watched": sorted({BOT_LABELS[bot] for kind, bot in asked if kind == Advice.Kind.WATCH}),
    }
    return render(request, "coach/review.html", context, status=status)
