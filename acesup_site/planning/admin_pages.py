"""What the calendar's own admin pages share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.deals.models import Day, DayStartedError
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
    except DayStartedError as error:
        messages.error(request, str(error))
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
