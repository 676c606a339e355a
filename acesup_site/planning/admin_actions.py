"""What can be done to the days that are ticked in the list."""

from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from acesup_site.planning import edits, jobs
from acesup_site.planning.admin_pages import page, refusals_shown, staff_with
from acesup_site.planning.forms import KindForm
from acesup_site.planning.models import Job
from acesup_site.planning.tasks import start_job
from game.common.refusals import RefusedError
from game.deals.history import record
from game.deals.models import Day


@admin.action(description="Re-roll: find new deals", permissions=["change"])
def reroll(_: Any, request: HttpRequest, chosen: QuerySet[Day]) -> HttpResponse | None:
    with refusals_shown(request):
        days = _at_most(chosen)
        for day in days:
            edits.check_changeable(day)
        form = KindForm(request.POST if "asked" in request.POST else None)
        if form.is_valid():
            dates = [day.date for day in days]
            return redirect(
                start_job(staff_with(request), Job.Kind.FIND, dates, **form.cleaned_data)
            )
        words = "Each of these days gets a new, winnable deal, and keeps its title."
        return page(request, "ask", "Re-roll", form=form, words=words, verb="Re-roll", days=days)
    return None


@admin.action(description="Swap two days", permissions=["change"])
def swap(_: Any, request: HttpRequest, chosen: QuerySet[Day]) -> None:
    with refusals_shown(request):
        edits.swap(staff_with(request), days := _at_most(chosen))
        messages.success(request, f"Swapped {days[0]} and {days[1]}.")


@admin.action(description="Re-grade", permissions=["change"])
def regrade(_: Any, request: HttpRequest, chosen: QuerySet[Day]) -> HttpResponse | None:
    with refusals_shown(request):
        dates = [day.date for day in _at_most(chosen)]
        return redirect(start_job(staff_with(request), Job.Kind.REGRADE, dates))
    return None


@admin.action(description="Re-verify results", permissions=["change", "moderate"])
def reverify(_: Any, request: HttpRequest, chosen: QuerySet[Day]) -> HttpResponse | None:
    with refusals_shown(request), transaction.atomic():
        by, days = staff_with(request), _at_most(chosen)
        record(by, days, "Had its results verified again.")
        return redirect(start_job(by, Job.Kind.REVERIFY, [day.date for day in days]))
    return None


@admin.action(description="Confirm those that can't be won", permissions=["change"])
def confirm(_: Any, request: HttpRequest, chosen: QuerySet[Day]) -> None:
    days = list(chosen.filter(unconfirmed=True))
    for day in days:
        edits.confirm(staff_with(request), day)
    messages.info(request, f"Confirmed {len(days)}." if days else "None of those needs confirming.")


def _at_most(chosen: QuerySet[Day]) -> list[Day]:
    days = list(chosen.order_by("date")[: jobs.MOST_DAYS + 1])
    if len(days) > jobs.MOST_DAYS:
        raise RefusedError(f"Choose at most {jobs.MOST_DAYS} days at once.")
    return days
