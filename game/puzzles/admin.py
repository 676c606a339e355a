from itertools import accumulate
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce, NullIf
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from game.analysis import Theme
from game.common.admin import ReadOnlyAdmin
from game.common.card_names import card_name
from game.deals import calendar
from game.engine import RULE_SETS, Action, Discard, Move, Position, parse_action, parse_position
from game.players.guests import ensure_player
from game.puzzles import staff
from game.puzzles.dailies import level_of
from game.puzzles.lessons import LESSONS
from game.puzzles.models import Puzzle
from game.puzzles.stock import ensure_stock

#: A puzzle that nobody has tried sorts below one that nobody has solved.
_SHARE_SOLVED = Coalesce(F("solves") * 1.0 / NullIf(F("tries"), 0), -1.0)
_COLUMNS = ["rating_", "tries", "solved", "themes_", "daily", "in_use"]


class ThemeFilter(admin.SimpleListFilter):
    title = parameter_name = "theme"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(theme, str(LESSONS[theme].title)) for theme in Theme]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> QuerySet[Puzzle]:
        theme = self.value()
        return queryset.filter(themes__contains=theme) if theme else queryset


class DailyFilter(admin.SimpleListFilter):
    title = parameter_name = "daily"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("today", "Today"), ("ever", "Any day"), ("never", "Never")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> QuerySet[Puzzle]:
        match self.value():
            case "today":
                return queryset.filter(daily_date=calendar.today())
            case "ever" | "never":
                return queryset.filter(daily_date__isnull=self.value() == "never")
        return queryset


@admin.register(Puzzle)
class PuzzleAdmin(ReadOnlyAdmin):
    list_display = ["code", *_COLUMNS]
    list_filter = [ThemeFilter, "retired", DailyFilter]
    search_fields = ["code"]
    search_help_text = "A puzzle’s code, the start of one, or its link."
    show_facets = admin.ShowFacets.NEVER
    fields = [*_COLUMNS, "first_rating", "rules", "position"]
    actions = ["retire", "restore"]

    @admin.display(description="rating", ordering="rating")
    def rating_(self, puzzle: Puzzle) -> int:
        return puzzle.skill.shown

    @admin.display(ordering=_SHARE_SOLVED)
    def solved(self, puzzle: Puzzle) -> str:
        return f"{puzzle.solves / puzzle.tries:.0%}" if puzzle.tries else "-"

    @admin.display(description="themes")
    def themes_(self, puzzle: Puzzle) -> str:
        return ", ".join(str(LESSONS[theme].title) for theme in puzzle.theme_list)

    @admin.display
    def daily(self, puzzle: Puzzle) -> str:
        return f"{puzzle.daily_date}, {level_of(puzzle)}" if puzzle.daily_date else "-"

    @admin.display(boolean=True)
    def in_use(self, puzzle: Puzzle) -> bool:
        return not puzzle.retired

    @admin.action(description="Retire selected puzzles", permissions=["retire"])
    def retire(self, request: HttpRequest, puzzles: QuerySet[Puzzle]) -> None:
        _set_retired(request, puzzles, True)

    @admin.action(description="Restore selected puzzles", permissions=["retire"])
    def restore(self, request: HttpRequest, puzzles: QuerySet[Puzzle]) -> None:
        _set_retired(request, puzzles, False)

    def has_retire_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("puzzles.retire_puzzle")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """A filter like ``?moves__startswith=`` would give a solution away."""
        return lookup in ("theme", "daily", "retired__exact")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Puzzle], search_term: str
    ) -> tuple[QuerySet[Puzzle], bool]:
        code = search_term.strip().rstrip("/").rpartition("/")[2].lower()
        return (queryset.filter(code__startswith=code) if code else queryset), False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        ensure_stock()
        return super().changelist_view(request, {"title": "Puzzles"})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        puzzle = context["original"]
        if staff.may_see_solution(ensure_player(request), puzzle):
            context["solution"] = _solution_in_words(puzzle)
        context["is_todays"] = puzzle.daily_date == calendar.today()
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self._press))
        return [path("<int:pk>/press/", view, name="puzzles_puzzle_press"), *super().get_urls()]

    def _press(self, request: HttpRequest, pk: int) -> HttpResponse:
        """The buttons on a puzzle's page."""
        button = request.POST.get("button")
        is_change = button in ("retire", "restore")
        if not (self.has_retire_permission if is_change else self.has_view_permission)(request):
            raise PermissionDenied
        if puzzle := self.get_object(request, str(pk)):  # if not, its page says so
            if is_change:
                _set_retired(request, Puzzle.objects.filter(pk=pk), button == "retire")
            elif button == "solution":
                staff.give_up_first_try(ensure_player(request), puzzle)
        return redirect("admin:puzzles_puzzle_change", pk)


def _set_retired(request: HttpRequest, puzzles: QuerySet[Puzzle], retired: bool) -> None:
    if count := staff.set_retired(ensure_player(request), puzzles, retired):
        done = "Retired" if retired else "Restored"
        messages.success(request, f"{done} {count:,} {'puzzle' if count == 1 else 'puzzles'}.")
    else:
        messages.info(request, f"Nothing changed: already {'retired' if retired else 'in use'}.")


def _solution_in_words(puzzle: Puzzle) -> list[str]:
    actions = list(map(parse_action, puzzle.moves.split()))
    start = parse_position(puzzle.position)
    positions = accumulate(actions, RULE_SETS[puzzle.rules].apply, initial=start)
    return list(map(_in_words, actions, positions))


def _in_words(action: Action, position: Position) -> str:
    match action:
        case Discard(column):
            return f"Discard the {card_name(position.columns[column][-1])}."
        case Move(source, target):
            return f"Move the {card_name(position.columns[source][-1])} to column {target + 1}."
    return "Deal."
