"""A puzzle's table, and the page that offers it to someone who hasn't begun it."""

from typing import NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from game.analysis import Theme
from game.common.views import form_page, read_only_page
from game.deals import calendar
from game.players.guests import ensure_player
from game.puzzles.attempts import start_puzzle
from game.puzzles.dailies import dailies_of, level_of
from game.puzzles.lessons import LESSONS
from game.puzzles.models import Attempt, Puzzle
from game.puzzles.ratings import skill_of
from game.puzzles.skills import Skill
from game.puzzles.stock import ensure_stock


class _Onward(NamedTuple):
    """The button that leads on from a puzzle."""

    url: str
    label: str
    theme: str = ""


@form_page
def by_puzzle(request: HttpRequest, code: str) -> HttpResponse:
    ensure_stock()
    puzzle = Puzzle.objects.filter(code=code.lower()).first() if code.isalnum() else None
    if puzzle is None or puzzle.retired:
        status = 410 if puzzle else 404
        return render(request, "puzzles/missing.html", {"retired": bool(puzzle)}, status=status)
    if request.method == "POST":
        return redirect(start_puzzle(ensure_player(request), puzzle))
    attempts = Attempt.objects.of(request.user).filter(puzzle=puzzle).select_related("game")
    attempt = attempts.order_by("pk").last()
    if attempt is None or attempt.game is None:
        is_replay = attempt is not None and bool(attempt.outcome or not attempt.is_first)
        return render(request, "puzzles/offer.html", {"puzzle": puzzle, "is_replay": is_replay})
    attempt.puzzle = puzzle
    return _table(request, attempt)


@read_only_page
def by_game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    attempt = Attempt.objects.of(request.user).filter(game__public_id=game_id).first()
    if attempt is None:
        return render(request, "puzzles/missing.html", {"is_private": True}, status=404)
    return redirect(attempt) if attempt.puzzle_id else _table(request, attempt)


def _table(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    puzzle = attempt.puzzle
    is_daily = puzzle is not None and puzzle.daily_date == calendar.today() and not attempt.run_id
    context = {
        "game": attempt.game,
        "attempt": attempt,
        "lesson": LESSONS.get(attempt.lesson),
        "practised": LESSONS.get(attempt.theme),
        "level": level_of(puzzle) if puzzle and is_daily else "",
        "skill": skill_of(attempt.player_id) or Skill(),
        "onward": _after_daily(attempt) if is_daily else _onward(attempt),
        "themes": [LESSONS[theme] for theme in Theme],
    }
    return render(request, "puzzles/table.html", context)


def _after_daily(attempt: Attempt) -> _Onward:
    others = (
        d for d in dailies_of(attempt.player_id, calendar.today()) if d.puzzle != attempt.puzzle
    )
    label = _("See today’s result") if all(d.outcome for d in others) else _("Next daily puzzle")
    return _Onward(reverse("next_daily_puzzle"), label)


def _onward(attempt: Attempt) -> _Onward:
    if attempt.mistake_id:
        return _Onward(reverse("next_mistake"), _("Next mistake"))
    if attempt.run_id:
        return _Onward(reverse("puzzle_run"), _("Next puzzle"))
    if attempt.lesson and (following := LESSONS[attempt.lesson].following):
        return _Onward(reverse("lesson", args=[following.name]), _("Next lesson"))
    return _Onward(reverse("next_puzzle"), _("Next puzzle"), attempt.theme)
