from collections import Counter
from uuid import UUID

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from game.analysis import AS_GOOD
from game.coach.assessments import accuracies
from game.coach.history import record_by_level, with_scores
from game.coach.models import Advice
from game.coach.reports import Line, request_report
from game.coach.retries import retry
from game.common.refusals import RefusedError
from game.common.views import form_page, read_only_page
from game.play.lookups import visitors_game
from game.play.models import Game

_GAMES_A_PAGE = 25
#: In percent, of a decision that counts as a mistake.
_LEAST_COST = round(100 * (1 - AS_GOOD))
_BOTS = {
    "expert": pgettext_lazy("bot in a list", "expert"),
    "casual": pgettext_lazy("bot in a list", "casual"),
    "novice": pgettext_lazy("bot in a list", "novice"),
    "oracle": pgettext_lazy("bot in a list", "oracle (sees the stock)"),
}


@form_page
def review(request: HttpRequest, game_id: UUID) -> HttpResponse:
    missing = _("There is no such game here. A review opens only for the game's player.")
    game = visitors_game(request, game_id, missing)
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
    moves, is_ready = report.moves, report.status == "ready"
    given = game.advice.filter(status=Advice.Status.ANSWERED)
    asked = given.values_list("kind", "bot")
    context = {
        "game": game,
        "report": report,
        "moves": moves and moves.model_dump(),
        "mistake_rounds": moves and sorted({moves.played[at].round for at in moves.later_mistakes}),
        "has_mistakes": is_ready
        and any(each.cost >= _LEAST_COST for each in report.decisions or []),
        "refusal": refusal,
        "asked": Counter(kind.replace("-", "_") for kind, _ in asked),
        "retry": given.filter(kind=Advice.Kind.RETRY).first(),
        "watched": sorted({str(_BOTS[bot]) for kind, bot in asked if kind == Advice.Kind.WATCH}),
    }
    return render(request, "coach/review.html", context, status=status)


@read_only_page
def history(request: HttpRequest) -> HttpResponse:
    games = Game.objects.of(request.user).practice()
    listed = with_scores(games).select_related("past_day").order_by("-id")
    page = Paginator(listed, _GAMES_A_PAGE).get_page(request.GET.get("page"))
    accuracy = accuracies(list(page))
    context = {
        "page": page,
        "games": [(game, accuracy[game.pk]) for game in page],
        "levels": record_by_level(games),
        "kept_days": settings.KEEP_PRACTICE_DAYS,
    }
    return render(request, "coach/history.html", context)
