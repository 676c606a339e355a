"""The puzzles' front page, and the lessons."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from game.common.links import absolute_url, site_name
from game.common.views import form_page, read_only_page
from game.deals import calendar
from game.play.models import Game
from game.players.guests import ensure_player
from game.puzzles.attempts import start_lesson
from game.puzzles.dailies import dailies_of, ensure_dailies, share_text
from game.puzzles.lessons import LESSONS
from game.puzzles.mistakes import collect_mistakes, mistakes_of
from game.puzzles.models import Attempt, Run
from game.puzzles.ratings import skill_of
from game.puzzles.runs import best_run


@read_only_page
def index(request: HttpRequest) -> HttpResponse:
    today, player = calendar.today(), request.user.pk
    ensure_dailies(today)
    collect_mistakes(player)
    dailies, skill = dailies_of(player, today), skill_of(player)
    done = Attempt.objects.of(request.user).filter(finished=True, puzzle=None, mistake=None)
    learned = set(done.filter(saw_solution=False).values_list("lesson", flat=True).distinct())
    to_learn = [each for each in LESSONS.values() if not (each.is_of_theme or each.name in learned)]
    is_new = not skill and not Game.objects.of(request.user).whole_deals().exists()
    url = absolute_url(request, reverse("puzzles"))
    context = {
        "skill": skill,
        "first_lesson": to_learn[0] if is_new and to_learn else None,
        "today": today,
        "dailies": dailies,
        "share_text": share_text(dailies, site_name(request), url),
        "run": Run.objects.filter(player=player, ended=False).first(),
        "best_run": best_run(player),
        "to_mend": mistakes_of(player).filter(mended=False).count(),
        "mended": mistakes_of(player).filter(mended=True).count(),
        "lessons": LESSONS.values(),
        "learned": learned,
    }
    return render(request, "puzzles/index.html", context)


@form_page
def lesson(request: HttpRequest, name: str) -> HttpResponse:
    if name not in LESSONS:
        raise Http404(_("There is no such lesson."))
    if request.method == "POST":
        return redirect(start_lesson(ensure_player(request), name))
    return render(request, "puzzles/lesson.html", {"lesson": LESSONS[name]})
