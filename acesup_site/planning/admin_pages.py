"""What the calendar's own admin pages share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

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


@contextmanager
def refusals_shown(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except RefusedError as error:
        messages.error(request, str(error))
