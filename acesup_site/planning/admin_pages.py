"""What the calendar's own admin pages share."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from acesup_site.planning import snapshots
from game.common.refusals import RefusedError
from game.deals.models import Day
from game.players.models import Player


def staff_with(request: HttpRequest, *permissions: str) -> Player:
    if not isinstance(request.user, Player) or not request.user.has_perms(permissions):
        raise PermissionDenied("Your account may not do that. Seed editors may.")
    return request.user


def page(request: HttpRequest, name: str, title: str, **context: Any) -> HttpResponse:
    context |= {**admin.site.each_context(request), "opts": Day._meta, "title": title}
    return render(request, f"admin/deals/day/{name}.html", context)


def day_or_refusal(day_id: object) -> Day:
    if day := str(day_id).isdecimal() and Day.objects.filter(pk=str(day_id)).first():
        return day
    raise RefusedError("There is no such day. It may have been deleted.", 404)


def check_page(
    request: HttpRequest, days: Sequence[Day], fields: Collection[str] = snapshots.CONTENT
) -> None:
    """Refuse if these days aren't as the page that sent the request showed them."""
    snapshots.check_unchanged(request.POST.get("seen", ""), [day.date for day in days], fields)


def in_words(days: Sequence[Day]) -> str:
    return str(days[0]) if len(days) == 1 else f"{len(days)} days from {days[0]} to {days[-1]}"


@contextmanager
def refusals_shown(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except RefusedError as error:
        messages.error(request, str(error))
