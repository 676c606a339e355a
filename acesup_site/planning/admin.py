"""The admin for the weekly ramp and for jobs. ``day_admin`` has the one for days."""

from typing import Any

from django.contrib import admin
from django.forms import Select
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from acesup_site.planning.admin_pages import page, staff_with
from acesup_site.planning.day_admin import DayAdmin
from acesup_site.planning.forms import WeekdayForm
from acesup_site.planning.models import Job
from acesup_site.planning.repeats import once
from game.common.admin import FixedRowsAdmin, ReadOnlyAdmin
from game.deals.models import Day, Weekday

admin.site.register(Day, DayAdmin)


@admin.register(Weekday)
class WeekdayAdmin(FixedRowsAdmin):
    form = WeekdayForm
    list_display = ["number", "level", "rules"]
    list_editable = ["level", "rules"]
    readonly_fields = ["number"]
    sortable_by = []

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_form(request, form=self.form, **kwargs)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return once(super().changelist_view)(request, extra_context)

    def formfield_for_choice_field(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        """Label each drop-down for screen readers, which Django's list view doesn't."""
        widget = Select({"aria-label": db_field.verbose_name})
        return super().formfield_for_choice_field(db_field, request, widget=widget, **kwargs)


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "by__username", "asked_at", "progress"]
    list_select_related = ["by"]

    def progress(self, job: Job) -> str:
        state = "Failed at" if job.failed else "Done:" if job.finished else "Working:"
        return f"{state} {job.done:,} of {job.total:,}"

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        job = self.get_object(request, object_id) or get_object_or_404(Job.objects.none())
        if job.by_id != request.user.pk:
            staff_with(request, "planning.view_job")
        only = Day.objects.filter(date=job.dates[0]).first() if len(job.dates) == 1 else None
        return page(request, "job", str(job), job=job, progress=self.progress(job), day=only)
