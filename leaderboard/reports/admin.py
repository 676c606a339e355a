"""The moderators' queue of reports."""

from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from game.common.admin import ReadOnlyAdmin
from game.common.refusals import RefusedError
from game.players import moderation
from game.players.guests import ensure_player
from game.players.models import Player
from game.players.moderation_admin import Deed, PanelAdmin
from game.races import moderation as race_rulings
from game.races.models import Racer
from leaderboard.models import Result
from leaderboard.reports import queue
from leaderboard.reports.models import Report
from leaderboard.verification import moderation as daily_rulings

_NO_ACTION = "No action was needed."


def _disqualify(moderator: Player, report: Report, reason: str) -> str:
    if result := Result.objects.filter(game=report.game_id).last():
        return daily_rulings.disqualify(moderator, result, reason)
    if racer := Racer.objects.filter(game=report.game_id, race__settled=True).first():
        return race_rulings.disqualify(moderator, racer, reason)
    raise RefusedError("This report has no result to disqualify.")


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
class ReportAdmin(PanelAdmin, ReadOnlyAdmin):
    list_display = ["name", "reason", "result", "note", "reporter_", "made_at", "outcome"]
    list_filter = [_State, "reason"]
    list_select_related = ["game__day", "reporter"]
    search_fields = ["name", "player__name"]
    fields = ["name", "name_now", "reason", "result", "note", "reporter_", "made_at", "outcome"]
    actions = ["dismiss"]
    change_form_template = "admin/report.html"
    deeds = {
        "rename": PanelAdmin.deeds["rename"],
        "ban": PanelAdmin.deeds["ban"],
        "disqualify": Deed(_disqualify, "reason"),
        "dismiss": Deed(lambda *_: _NO_ACTION),
    }

    def name_now(self, report: Report) -> str:
        link = reverse("admin:players_player_change", args=[report.player_id])
        return format_html('<a href="{}">{}</a>', link, moderation.label_of(report.player))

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
            self.message_user(
                request, f"Closed {closed}." if closed else "Those are closed already."
            )
        except RefusedError as error:
            self.message_user(request, str(error), messages.ERROR)

    def get_urls(self) -> list[Any]:
        view = self.admin_site.admin_view(require_POST(self.press))
        return [path("<int:row_id>/answer/", view), *super().get_urls()]

    def after_press(self, row: Report) -> HttpResponse:
        if queue.waiting().filter(pk=row.pk).exists():
            return super().after_press(row)
        return redirect("admin:reports_report_changelist")

    @transaction.atomic
    def do(self, request: HttpRequest, deed: str, row: Report, seen: str | None) -> str:
        moderation.lock(row.player)
        row.refresh_from_db()
        # A second click, or another moderator, finds it closed and does nothing more.
        if row.closed_at:
            return f"That report is closed already. {row.outcome}"
        outcome = super().do(request, deed, row, seen)
        queue.close(ensure_player(request), queue.alike(row), outcome)
        return outcome
