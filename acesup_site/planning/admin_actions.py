"""What can be done to the days that are ticked in the list. The list shows any refusal."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from acesup_site.planning import edits, jobs, snapshots
from acesup_site.planning.admin_pages import check_page, in_words, page, refusals_shown, staff_with
from acesup_site.planning.deletion import delete_days
from acesup_site.planning.forms import KindForm
from acesup_site.planning.models import Job
from acesup_site.planning.tasks import start_job
from game.common.refusals import RefusedError
from game.deals.history import record
from game.deals.models import Day


@admin.action(description="Re-roll: find new deals", permissions=["change"])
def reroll(_: Any, request: HttpRequest, chosen: QuerySet[Day]) -> HttpResponse:
    days = _ticked(request, chosen)
    for day in days:
        edits.check_changeable(day)
    form = KindForm(request.POST if "asked" in request.POST else None)
    if form.is_valid():
        with refusals_shown(request):
            check_page(request, days, snapshots.DEAL)
            by, dates = staff_with(request), [day.date for day in days]
            return redirect(start_job(by, Job.Kind.FIND, dates, **form.cleaned_data))
    words = "Each of these days gets a new, winnable deal, and keeps its title."
    losses = {day: ["It loses its pinned deal."] * day.pinned for day in days}
    return page(request, "ask", "Re-roll", form=form, words=words, verb="Re-roll", days=losses)


@admin.action(description="Swap two days", permissions=["change"])
def swap(_: Any, request: HttpRequest, chosen: QuerySet[Day]) -> None:
    check_page(request, days := _ticked(request, chosen))
    edits.swap(staff_with(request), days)
    messages.success(request, f"Swapped {days[0]} and {days[1]}.")


@admin.action(description="Re-grade", permissions=["change"])
def regrade(_: Any, request: HttpRequest, chosen: QuerySet[Day]) -> HttpResponse:
    dates = [day.date for day in _ticked(request, chosen)]
    return redirect(start_job(staff_with(request), Job.Kind.REGRADE, dates))


@admin.action(description="Re-verify results", permissions=["change", "moderate"])
def reverify(_: Any, request: HttpRequest, chosen: QuerySet[Day]) -> HttpResponse:
    by, days = staff_with(request), _ticked(request, chosen)
    record(by, days, "Had its results verified again.")
    return redirect(start_job(by, Job.Kind.REVERIFY, [day.date for day in days]))


@admin.action(description="Confirm those that can't be won", permissions=["change"])
def confirm(_: Any, request: HttpRequest, chosen: QuerySet[Day]) -> None:
    check_page(request, days := list(chosen.filter(unconfirmed=True)), snapshots.DEAL)
    for day in days:
        edits.confirm(staff_with(request), day)
    messages.info(request, f"Confirmed {len(days)}." if days else "None of those needs confirming.")


@admin.action(description="Make void days count again", permissions=["change"])
def restore(_: Any, request: HttpRequest, chosen: QuerySet[Day]) -> None:
    if not (days := [day for day in _ticked(request, chosen) if day.void_notice]):
        raise RefusedError("None of those days is void.")
    check_page(request, days, ["void_notice"])
    edits.set_void(staff_with(request), days, "")
    messages.success(request, f"Made {in_words(days)} count again.")


@admin.action(description="Delete", permissions=["delete"])
def delete_selected(_: Any, request: HttpRequest, chosen: QuerySet[Day]) -> HttpResponse:
    """Its name makes it take the place of Django's own."""
    return delete_days(request, _ticked(request, chosen))


def _ticked(request: HttpRequest, chosen: QuerySet[Day]) -> list[Day]:
    days = list(chosen.order_by("date")[: jobs.MOST_DAYS + 1])
    if len(days) > jobs.MOST_DAYS:
        raise RefusedError(f"Choose at most {jobs.MOST_DAYS} days at once.")
    if not days or len(days) < len(set(request.POST.getlist(ACTION_CHECKBOX_NAME))):
        raise snapshots.OutOfDateError(["A ticked day has been deleted, or has left this list."])
    return days
