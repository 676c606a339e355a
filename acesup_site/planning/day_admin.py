"""The list of days, and each one's page."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.html import format_html

from acesup_site.planning import edits, overview, views
from acesup_site.planning.admin_actions import (
    confirm,
    delete_selected,
    regrade,
    reroll,
    restore,
    reverify,
    swap,
)
from acesup_site.planning.admin_pages import day_or_refusal, refusals_shown, staff_with
from acesup_site.planning.day_form import SOURCES, DayForm, solve_ahead
from acesup_site.planning.day_page import day_context
from acesup_site.planning.deletion import delete_days
from acesup_site.planning.files import views as files
from acesup_site.planning.models import Job
from acesup_site.planning.repeats import once
from acesup_site.planning.tasks import start_job
from game.deals import calendar
from game.deals.models import Day
from game.engine import WIN
from leaderboard.verification.moderation import may_moderate

_FILTERS = ["pinned", "started", "rules", "level"]


class _Attention(admin.SimpleListFilter):
    title, parameter_name = "attention", "needs"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, name.capitalize()) for name in ("unwinnable", "unconfirmed", "void")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Day]) -> QuerySet[Day]:
        return {
            "unwinnable": queryset.filter(best__gt=WIN),
            "unconfirmed": queryset.filter(unconfirmed=True),
            "void": queryset.exclude(void_notice=""),
        }.get(self.value() or "", queryset)


class DayAdmin(admin.ModelAdmin[Day]):
    form = DayForm
    list_display = ["when", "title", "level", "rules", "best_", "bot", "players", "won", "state"]
    list_filter = [_Attention, *_FILTERS]
    search_fields = ["title"]
    date_hierarchy = "date"
    actions = [reroll, swap, regrade, reverify, confirm, restore, delete_selected]

    class Media:
        css = {"all": ["planning/planning.css"]}

    @admin.display(description="Date", ordering="date")
    def when(self, day: Day) -> str:
        return f"{day.date} {day.date:%a}" + " (today)" * (day.date == calendar.today())

    @admin.display(description="Proven best", ordering="best")
    def best_(self, day: Day) -> str:
        kind = "unwinnable" if day.is_unwinnable else ""
        return format_html('<span class="{}">{}</span>', kind, overview.proven_best(day))

    @admin.display(description="Bot's result", ordering="expert_leaves")
    def bot(self, day: Day) -> str:
        return overview.bots_result(day)

    def players(self, day: Any) -> int | None:
        return day.players or None

    @admin.display(description="Win rate")
    def won(self, day: Day) -> str:
        return overview.win_rate(day)

    def state(self, day: Day) -> str:
        marks = {"Void": day.void_notice, "Begun": day.started, "Pinned": day.pinned}
        return ", ".join(filter(marks.get, marks))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Day]:
        return overview.with_player_counts(super().get_queryset(request))

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django lets the URL filter on any field, and ?deck__startswith= would reveal a deck.
        return lookup.split("__")[0] in ("date", "needs", *_FILTERS)

    def get_urls(self) -> list[Any]:
        routes: dict[str, Any] = {
            "calendar/": views.month,
            "fill/": views.fill,
            "outage/": views.void_range,
            "import/": files.import_page,
            "export/": files.export_page,
            "<int:day_id>/void/": views.void,
            "<int:day_id>/confirm/": views.confirm,
            "<int:day_id>/look/": views.reveal,
        }
        return [
            path(route, self.admin_site.admin_view(view), name=f"day_{route.split('/')[-2]}")
            for route, view in routes.items()
        ] + super().get_urls()

    def get_fieldsets(self, request: HttpRequest, obj: Day | None = None) -> Any:
        deal = {"fields": [*SOURCES, "rules", "accept_unwinnable"]}
        if obj is None:
            return [(None, {"fields": ["date", "title"]}), ("The deal", deal)]
        if not self.has_change_permission(request, obj):
            return []
        keeping = {**deal, "description": "Leave the first three empty to keep the cards."}
        # A form that was opened before the deal became fixed comes back with what was typed.
        another = [("Another deal", keeping)] * (obj.is_changeable or "rules" in request.POST)
        return [(None, {"fields": ["title"]}), *another]

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return may_moderate(request.user)

    def has_delete_permission(self, request: HttpRequest, obj: Day | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.started)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        with refusals_shown(request):
            context = {"title": "Days", "gaps": overview.gaps()}
            return once(super().changelist_view)(request, context)
        return redirect(request.get_full_path())

    def delete_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        staff_with(request, "deals.delete_day")
        with refusals_shown(request):
            return once(lambda _: delete_days(request, [day_or_refusal(object_id)]))(request)
        return redirect("admin:deals_day_changelist")

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """Explain, rather than fail, when a player begins the day as the form is saved."""
        may_save = self.has_change_permission if object_id else self.has_add_permission
        if request.POST and may_save(request):
            solve_ahead(request.POST, self.get_object(request, object_id) if object_id else None)
        with refusals_shown(request):
            return once(super().changeform_view)(request, object_id, *args, **kwargs)
        return redirect(request.path)

    def render_change_form(self, request: HttpRequest, context: Any, **kwargs: Any) -> HttpResponse:  # type: ignore[override]
        if day := kwargs["obj"]:
            stored = self.get_queryset(request).get(pk=day.pk)  # a refused form has changed `day`
            context |= day_context(request, stored)
            context |= {"title": f"{day.date:%A} {day.date.day} {day.date:%B %Y}", "subtitle": None}
        return super().render_change_form(request, context, **kwargs)

    def save_model(self, request: HttpRequest, obj: Day, form: Any, change: bool) -> None:
        by, chosen = staff_with(request), form.cleaned_data
        if level := chosen.get("find_level"):
            wanted = {"level": level, "rules": chosen["rules"]}
            if form.stored:  # at once, or the job would undo a title that is set while it waits
                edits.retitle(by, form.stored, chosen["title"])
            elif chosen["title"]:
                wanted["title"] = chosen["title"]
            request.META["acesup.job"] = start_job(by, Job.Kind.FIND, [obj.date], **wanted)
        elif form.pinned:
            if chosen["pinned_seed"] or chosen["pasted_deck"]:
                day = edits.pin_own(by, form.pinned)
            else:
                (day,) = edits.pin(by, [form.pinned], f"Changed the rules to {obj.rules}.")
            obj.pk = day.pk
        else:
            edits.retitle(by, obj, chosen["title"])
            if chosen.get("accept_unwinnable"):
                edits.confirm(by, obj)

    def log_addition(self, request: HttpRequest, obj: Day, message: Any) -> Any:
        """Do nothing: the functions in ``edits`` write the history."""

    log_change = log_addition

    def response_add(self, request: HttpRequest, obj: Day, *args: Any, **_: Any) -> HttpResponse:
        return self.response_change(request, obj)

    def response_change(self, request: HttpRequest, obj: Day) -> HttpResponse:
        """Go to the job's page if the form started one, and otherwise to the day's."""
        if job := request.META.get("acesup.job"):
            return redirect(job)
        messages.success(request, f"Saved {obj}.")
        return redirect("admin:deals_day_change", obj.pk)
