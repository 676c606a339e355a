from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from game.events import entrants
from game.events.forms import EventForm
from game.events.models import Event

_CHOSEN = EventForm.Meta.fields
_PHASES = {"upcoming": "To come", "off": "Off", "playing": "Under way", "break": "Under way"}


@admin.register(Event)
class EventAdmin(admin.ModelAdmin[Event]):
    """No deck is here, at any time. They are drawn as they are needed."""

    form = EventForm
    list_display = ["title", "starts_at", "repeats", "deals", "level", "league", "state", "pages"]
    list_select_related = ["league", "race"]
    list_filter = ["outcome", ("league", admin.EmptyFieldListFilter)]
    ordering = ["-starts_at"]
    fields = [*_CHOSEN, "is_on"]

    @admin.display
    def state(self, event: Event) -> str:
        return _PHASES.get(event.phase) or event.get_outcome_display()

    @admin.display
    def pages(self, event: Event) -> str:
        links = event.get_absolute_url(), reverse("projector", args=[event.public_id])
        return format_html('<a href="{}">Event</a> · <a href="{}">Projector</a>', *links)

    def get_readonly_fields(self, request: HttpRequest, obj: Event | None = None) -> list[str]:
        """Once it has begun, only its title can change, or it can be stopped."""
        if obj is None or not (obj.dealt or obj.outcome):
            return []
        return [name for name in _CHOSEN if name != "title"] + ["is_on"] * bool(obj.outcome)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Its deals and entrants have no admin, and so no permissions to ask for."""
        events: QuerySet[Event] | list[Event] = objs
        return [str(event) for event in events], {"events": len(events)}, set(), []

    def save_model(
        self, request: HttpRequest, obj: Event, form: "ModelForm[Event]", change: bool
    ) -> None:
        if not change:
            return obj.save()
        # A worker may have moved the event on since the form read it.
        fixed = self.get_readonly_fields(request, entrants.lock(obj.pk))
        fields = [name for name in form.changed_data if name not in fixed]
        if fixed and "deals" in request.POST:
            messages.warning(request, "The event had begun, so its schedule was left as it was.")
        if "starts_at" in fields:
            obj.due_at, obj.time_zone = None, ""
            fields += ["due_at", "time_zone"]
        return obj.save(update_fields=fields)
