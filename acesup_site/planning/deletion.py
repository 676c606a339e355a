"""Deleting days, after a page that says what each would take with it."""

from django.contrib import messages
from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize

from acesup_site.planning import edits
from acesup_site.planning.admin_pages import check_page, in_words, page, refusals_shown, staff_with
from game.deals import calendar
from game.deals.models import Day
from game.deals.tasks import DAYS_AHEAD
from game.play.models import Game


def delete_days(request: HttpRequest, days: list[Day]) -> HttpResponse:
    for day in days:
        edits.check_removable(day)
    if "post" in request.POST:
        with refusals_shown(request):
            check_page(request, days)
            edits.remove(staff_with(request), days)
            messages.success(request, f"Deleted {in_words(days)}.")
            return redirect("admin:deals_day_changelist")
    words = (
        f"This can’t be undone. A date in the next {DAYS_AHEAD} days then gets a generated deal."
    )
    listed = _with_losses(days)
    return page(
        request, "ask", "Delete days", words=words, verb="Delete", button="post", days=listed
    )


def _with_losses(days: list[Day]) -> dict[Day, list[str]]:
    first, today = Day.objects.aggregate(first=Min("date"))["first"], calendar.today()
    games = Game.objects.filter(past_day__in=days).order_by()
    played = dict(games.values_list("past_day").annotate(Count("pk")))
    losses = {}
    for day in days:
        count = played.get(day.pk, 0)
        games_there = f"{count} game{pluralize(count)}"
        possible = {
            "It loses its pinned deal.": day.pinned,
            f"It leaves the archive, with the scores of {games_there}.": day.date < today,
            "It is the first day, so every day’s number changes.": first == day.date < today,
        }
        losses[day] = list(filter(possible.get, possible))
    return losses
