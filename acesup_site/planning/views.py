"""The month's calendar, filling or voiding a range, and the buttons of a day's page."""

from datetime import timedelta

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from acesup_site.planning import edits, snapshots
from acesup_site.planning.admin_pages import (
    check_page,
    day_or_refusal,
    in_words,
    page,
    refusals_shown,
    staff_with,
)
from acesup_site.planning.forms import FillForm, VoidForm, VoidRangeForm
from acesup_site.planning.models import Job
from acesup_site.planning.overview import month_context
from acesup_site.planning.repeats import once
from acesup_site.planning.tasks import start_job
from game.deals import calendar
from game.engine import RULE_SETS, parse_deck
from game.play.new_games import start_practice
from game.play.secrecy import is_secret
from leaderboard.boards.periods import Period
from leaderboard.verification import sightings


def month(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("deals.change_day"):
        staff_with(request, "deals.view_day")
    shown = Period.parse_month(request.GET.get("month", ""), calendar.today())
    return page(request, "calendar", f"{shown.first:%B %Y}", **month_context(shown))


@once
def fill(request: HttpRequest) -> HttpResponse:
    by, today = staff_with(request, "deals.add_day"), calendar.today()
    initial = {"first": today, "last": today + timedelta(days=60), **request.GET.dict()}
    form = FillForm(request.POST or None, initial=initial)
    if form.is_valid():
        gaps, level, rules = (form.cleaned_data[name] for name in ("gaps", "level", "rules"))
        return redirect(start_job(by, Job.Kind.FILL, gaps, level=level, rules=rules))
    words = "Each date without a deal gets a winnable one, which nobody sees. The rest are kept."
    return page(request, "ask", "Fill a date range", form=form, words=words, verb="Fill")


@once
def void(request: HttpRequest, day_id: int) -> HttpResponse:
    by, day = staff_with(request, "deals.change_day"), day_or_refusal(day_id)
    form = VoidForm(request.POST or None, initial={"notice": day.void_notice})
    if form.is_valid() or "restore" in request.POST:
        notice = form.cleaned_data.get("notice", "")
        with refusals_shown(request):
            check_page(request, [day], ["void_notice"])
            edits.set_void(by, [day], notice)
            messages.success(request, f"{day} is void." if notice else f"{day} counts again.")
            return redirect("admin:deals_day_change", day_id)
        if not notice:
            return redirect("admin:deals_day_change", day_id)
    words = (
        "It will give no points and break no streak. Its games and board stay. You can undo this."
    )
    return page(request, "ask", f"Void {day}", form=form, words=words, verb="Void the day", day=day)


@once
def void_range(request: HttpRequest) -> HttpResponse:
    by, yesterday = staff_with(request, "deals.change_day"), calendar.today() - timedelta(days=1)
    form = VoidRangeForm(request.POST or None, initial={"last": yesterday})
    if form.is_valid():
        with refusals_shown(request):
            days = edits.void_range(by, form.cleaned_data["dates"], form.cleaned_data["notice"])
            messages.success(request, f"Voided {in_words(days)}.")
            return redirect("admin:deals_day_changelist")
    words = (
        "These days will give no points and break no streak. Their games and boards stay, and "
        "a date with no deal gets one for the archive. You can make them count again."
    )
    return page(request, "ask", "Void a date range", form=form, words=words, verb="Void the days")


@require_POST
@once
def confirm(request: HttpRequest, day_id: int) -> HttpResponse:
    by, day = staff_with(request, "deals.change_day"), day_or_refusal(day_id)
    with refusals_shown(request):
        check_page(request, [day], snapshots.DEAL)
        edits.confirm(by, day)
        messages.success(request, f"{day} will be played as it is.")
    return redirect("admin:deals_day_change", day_id)


@require_POST
@once
def reveal(request: HttpRequest, day_id: int) -> HttpResponse:
    """Show the deal on the day's page, or start an unranked game of it."""
    by, day = staff_with(request), day_or_refusal(day_id)
    if is_secret(day):
        if not by.has_perm("deals.see_deck"):
            raise PermissionDenied("This deal is secret until its day closes.")
        sightings.record(by, [day])
    if "play" in request.POST:
        rules, deck = RULE_SETS[day.rules], parse_deck(day.deck)
        return redirect(start_practice(by, rules, deck, test_play=by.has_perm("deals.see_deck")))
    return redirect("admin:deals_day_change", day_id)
