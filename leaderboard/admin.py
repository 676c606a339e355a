"""The admin for results, where moderators work."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.views.decorators.http import require_POST

from game.common.admin import ModeratedAdmin
from game.common.refusals import RefusedError
from leaderboard.models import Result
from leaderboard.templatetags.boards import clock
from leaderboard.verification import moderation

_MOST_AT_ONCE = 100
_COLUMNS = ["day", "player", "cards_left", "time", "peeking", "status", "note", "replay"]

#: What each moderation button calls, and the form field that holds its text.
_ACTIONS: dict[str, tuple[Callable[..., str], str | None]] = {
    "approve": (moderation.approve, None),
    "disqualify": (moderation.disqualify, "reason"),
    "reverify": (moderation.reverify, None),
    "rename": (moderation.rename, "name"),
    "ban": (moderation.ban, "reason"),
    "unban": (moderation.unban, None),
}


class _Attention(admin.SimpleListFilter):
    title, parameter_name = "queue", "needs"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("held", "Held"), ("flagged", "Flagged")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Result]) -> QuerySet[Result]:
        kinds = {"held": queryset.filter(status="held"), "flagged": queryset.exclude(flag="")}
        return kinds.get(self.value() or "", queryset)


class _ReasonForm(ActionForm):
    reason = forms.CharField(required=False, label="Reason, to disqualify:")


@admin.register(Result)
class ResultAdmin(ModeratedAdmin):
    """No field can be edited: results come from verification alone."""

    list_display = [*_COLUMNS]
    list_filter = [_Attention, "status", "peeked"]
    list_select_related = ["day", "game__player"]
    search_fields = ["game__player__name"]
    show_full_result_count = False
    fields = [*_COLUMNS, "undos", "is_best", "points", "checked_at"]
    action_form = _ReasonForm
    actions = ["approve", "disqualify", "reverify"]
    change_form_template = "admin/moderate.html"

    class Media:
        css = {"all": ["leaderboard/moderate.css"]}

    @admin.display(ordering="game__player__name")
    def player(self, result: Result) -> str:
        player = result.game.player
        return player.name + ("" if player.is_active else " (banned)")

    @admin.display(ordering="time_ms")
    def time(self, result: Result) -> str:
        return clock(result.time_ms)

    @admin.display(ordering="peeked")
    def peeking(self, result: Result) -> str:
        return "Peeked" if result.peeked else "None"

    def note(self, result: Result) -> str:
        set_aside = "Set aside for the player's earlier game." * result.game.set_aside
        return result.reason or result.flag or set_aside

    @admin.action(description="Approve", permissions=["moderate"])
    def approve(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        self._do_to_all("approve", request, results)

    @admin.action(description="Disqualify", permissions=["moderate"])
    def disqualify(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        self._do_to_all("disqualify", request, results)

    @admin.action(description="Verify again", permissions=["moderate"])
    def reverify(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        self._do_to_all("reverify", request, results)

    def get_urls(self) -> list[Any]:
        view = self.admin_site.admin_view(require_POST(self._moderate))
        return [path("<int:result_id>/moderate/", view, name="moderate"), *super().get_urls()]

    def _moderate(self, request: HttpRequest, result_id: int) -> HttpResponse:
        action = request.POST.get("deed", "")
        if not self.has_moderate_permission(request) or action not in _ACTIONS:
            raise PermissionDenied
        if done := self._do(action, request, get_object_or_404(Result, pk=result_id)):
            self.message_user(request, done)
        return redirect("admin:leaderboard_result_change", result_id)

    def _do_to_all(self, action: str, request: HttpRequest, results: QuerySet[Result]) -> None:
        chosen = list(results[: _MOST_AT_ONCE + 1])
        if len(chosen) > _MOST_AT_ONCE:
            self.message_user(request, f"Choose at most {_MOST_AT_ONCE} at once.", messages.ERROR)
            return
        games = {result.game_id: result for result in chosen}
        done = 0
        for result in games.values():
            if not self._do(action, request, result):
                break
            done += 1
        if done:
            self.message_user(request, f"Done for {done} of {len(games)} games.")

    def _do(self, action: str, request: HttpRequest, result: Result) -> str:
        act, field = _ACTIONS[action]
        try:
            return act(request.user, result, *([request.POST.get(field, "")] if field else []))
        except ValidationError as error:
            self.message_user(request, " ".join(error.messages), messages.ERROR)
        except RefusedError as error:
            self.message_user(request, str(error), messages.ERROR)
        return ""
