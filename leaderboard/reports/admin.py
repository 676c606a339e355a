"""The moderators' queue of reports."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path, reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from game.common.admin import ModeratedAdmin
from game.common.refusals import RefusedError
from game.players.guests import ensure_player
from game.players.models import Player
from leaderboard.models import Result
from leaderboard.reports import queue
from leaderboard.reports.models import Report
from leaderboard.verification import moderation

_NO_ACTION = "No action was needed."
_DEEDS = ("dismiss", "disqualify", "ban", "rename")


class _State(admin.SimpleListFilter):
    title, parameter_name = "state", "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("closed", "Closed")]

    def choices(self, changelist: Any) -> Any:
        default, *others = super().choices(changelist)
        return [{**default, "display": "Waiting"}, *others]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset.filter(closed_at__isnull=self.value() != "closed")


@admin.register(Report)
class ReportAdmin(ModeratedAdmin):
    list_display = ["name", "reason", "result", "note", "reporter_", "made_at", "outcome"]
    list_filter = [_State, "reason"]
    list_select_related = ["game__day", "reporter"]
    search_fields = ["name", "player__name"]
    fields = ["name", "name_now", "reason", "result", "note", "reporter_", "made_at", "outcome"]
    actions = ["dismiss"]
    change_form_template = "admin/report.html"

    class Media:
        css = {"all": ["leaderboard/moderate.css"]}

    def name_now(self, report: Report) -> str:
        return report.player.name + ("" if report.player.is_active else " (banned)")

    @admin.display(description="Reported by")
    def reporter_(self, report: Report) -> str:
        return report.reporter.name

    def result(self, report: Report) -> str:
        if (game := report.game) is None:
            return ""
        link = reverse("replay", args=[game.public_id])
        return format_html('<a href="{}">Watch: {}</a>', link, game.day or "a race")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django lets the URL filter on any field, and ?game__deck__startswith= would reveal a deck.
        return lookup.split("__")[0] in ("state", "reason")

    @admin.action(description="Close, with no action", permissions=["moderate"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        try:
            closed = queue.close(ensure_player(request), reports, _NO_ACTION)
            self.message_user(request, f"Closed {closed}.")
        except RefusedError as error:
            self.message_user(request, str(error), messages.ERROR)

    def get_urls(self) -> list[Any]:
        view = self.admin_site.admin_view(require_POST(self._answer))
        return [path("<int:report_id>/answer/", view, name="answer_report"), *super().get_urls()]

    def _answer(self, request: HttpRequest, report_id: int) -> HttpResponse:
        if not self.has_moderate_permission(request) or request.POST.get("deed") not in _DEEDS:
            raise PermissionDenied
        moderator = ensure_player(request)
        try:
            with transaction.atomic():
                report = get_object_or_404(Report.objects.select_for_update(), pk=report_id)
                # A second click, or another moderator, finds it closed and does nothing more.
                if report.closed_at is None:
                    outcome = _act(moderator, report, request.POST.dict())
                    queue.close(moderator, queue.alike(report), outcome)
                else:
                    outcome = f"That report is closed already. {report.outcome}"
        except (RefusedError, ValidationError) as error:
            reasons = error.reasons if isinstance(error, RefusedError) else error.messages
            self.message_user(request, " ".join(reasons), messages.ERROR)
            return redirect("admin:reports_report_change", report_id)
        self.message_user(request, outcome)
        return redirect("admin:reports_report_changelist")


def _act(moderator: Player, report: Report, form: dict[str, Any]) -> str:
    match form["deed"]:
        case "rename":
            return moderation.rename(moderator, report, form.get("name", ""))
        case "ban":
            return moderation.ban(moderator, report, form.get("reason", ""))
        case "disqualify":
            if (result := Result.objects.filter(game=report.game_id).last()) is None:
                raise RefusedError("Only a daily's result can be disqualified.")
            return moderation.disqualify(moderator, result, form.get("reason", ""))
    return _NO_ACTION
