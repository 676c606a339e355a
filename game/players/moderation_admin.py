"""The moderator's buttons, for the admin's pages of players, results, racers and reports."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME, ActionForm
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from game.common.admin import ModeratorsAdmin, ReadOnlyAdmin
from game.common.refusals import RefusedError
from game.players import moderation
from game.players.guests import ensure_player

_MOST_AT_ONCE = 100
_GONE = "That has been deleted, so nothing was done."


class Deed(NamedTuple):
    """One button. It calls ``act(moderator, row)``, which returns what to tell the moderator."""

    act: Callable[..., str]
    #: The form field that holds one more argument.
    field: str | None = None
    #: What of the row its moderator must have seen. The page sends that back, as ``seen``.
    state: Callable[[Any], str] | None = None


class PanelAdmin(ModeratorsAdmin):
    """A row's page has buttons that act on its player."""

    change_form_template = "admin/moderate.html"
    deeds: Mapping[str, Deed] = {
        "rename": Deed(moderation.rename, "name", moderation.name_of),
        "ban": Deed(moderation.ban, "reason"),
        "unban": Deed(moderation.unban, None, moderation.ban_of),
    }

    class Media:
        css = {"all": ["leaderboard/moderate.css"]}

    @property
    def _routes(self) -> str:
        """How the names of this model's routes begin."""
        return f"{self.opts.app_label}_{self.opts.model_name}"

    def get_urls(self) -> list[Any]:
        view = self.admin_site.admin_view(require_POST(self.press))
        name = f"{self._routes}_moderate"
        return [path("<int:row_id>/moderate/", view, name=name), *super().get_urls()]

    def render_change_form(self, request: HttpRequest, context: Any, **kwargs: Any) -> HttpResponse:  # type: ignore[override]
        if kwargs["obj"] and self.has_moderate_permission(request):
            row = self.get_object(request, kwargs["obj"].pk)  # a refused form has changed `obj`
            player = moderation.player_of(row or kwargs["obj"])
            context["subject"] = player if moderation.may_be_moderated(player) else None
            context["seen"] = {
                name: deed.state(row) for name, deed in self.deeds.items() if row and deed.state
            }
        return super().render_change_form(request, context, **kwargs)

    def press(self, request: HttpRequest, row_id: int) -> HttpResponse:
        deed = request.POST.get("deed", "")
        if not self.has_moderate_permission(request) or deed not in self.deeds:
            raise PermissionDenied
        if (row := self.get_object(request, str(row_id))) is None:
            self.message_user(request, _GONE, messages.ERROR)
            return redirect(f"admin:{self._routes}_changelist")
        level, outcome = self.attempt(request, deed, row, request.POST.get(f"seen_{deed}"))
        self.message_user(request, outcome, level)
        return self.after_press(row)

    def after_press(self, row: Any) -> HttpResponse:
        return redirect(f"admin:{self._routes}_change", row.pk)

    def attempt(
        self, request: HttpRequest, deed: str, row: Any, seen: str | None
    ) -> tuple[int, str]:
        """The level and text of the message that says how it went."""
        try:
            return messages.SUCCESS, self.do(request, deed, row, seen)
        except ValidationError as error:
            return messages.ERROR, " ".join(error.messages)
        except RefusedError as error:
            return messages.ERROR, str(error)
        except ObjectDoesNotExist:
            return messages.ERROR, _GONE

    def do(self, request: HttpRequest, deed: str, row: Any, seen: str | None) -> str:
        act, field, state = self.deeds[deed]
        given = [request.POST.get(field, "")] if field else []
        return act(ensure_player(request), row, *given, *([seen] if state else []))


class HeldFilter(admin.SimpleListFilter):
    """Each choice is a method of the model's queryset."""

    title, parameter_name = "queue", "needs"
    queues = ["held"]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, name.capitalize()) for name in self.queues]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        name = self.value()
        return getattr(queryset, name)() if name and name in self.queues else queryset


class _ReasonForm(ActionForm):
    reason = forms.CharField(required=False, label="Reason, to disqualify:")


class RulingAdmin(PanelAdmin, ReadOnlyAdmin):
    """For results, of dailies and of races. Its ``deeds`` include approve and disqualify."""

    action_form = _ReasonForm
    actions = ["approve", "disqualify"]
    search_fields = ["game__player__name"]

    @admin.display(description="Player", ordering="game__player__name")
    def player_(self, row: Any) -> str:
        return moderation.label_of(row.player)

    def replay(self, row: Any) -> str:
        return format_html('<a href="{}">Watch</a>', reverse("replay", args=[row.game.public_id]))

    @admin.action(description="Approve", permissions=["moderate"])
    def approve(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        self.do_to_all(request, "approve", rows)

    @admin.action(description="Disqualify", permissions=["moderate"])
    def disqualify(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        self.do_to_all(request, "disqualify", rows)

    def do_to_all(self, request: HttpRequest, deed: str, rows: QuerySet[Any]) -> None:
        chosen = list(rows[: _MOST_AT_ONCE + 1])
        if len(chosen) > _MOST_AT_ONCE:
            self.message_user(request, f"Choose at most {_MOST_AT_ONCE} at once.", messages.ERROR)
            return
        if len(chosen) < len(request.POST.getlist(ACTION_CHECKBOX_NAME)):
            left = "Some that you ticked have left this list, so nothing was done to those."
            self.message_user(request, left, messages.WARNING)
        games = {row.game_id: row for row in chosen}
        outcomes = Counter(
            self.attempt(request, deed, row, moderation.FROM_LIST) for row in games.values()
        )
        for (level, outcome), count in outcomes.items():
            self.message_user(request, f"{count} of {len(games)}: {outcome}", level)
