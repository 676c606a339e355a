from typing import Any
from uuid import UUID

import segno
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from game.common.links import absolute_url, site_name
from game.common.refusals import RefusedError
from game.common.views import form_page, read_only_page
from game.events import entrants
from game.events.calendar_file import calendar_file
from game.events.models import Event
from game.events.snapshots import for_page
from game.events.standings import ROWS_A_PAGE, standings_of
from game.players.guests import ensure_player
from game.players.models import Player
from game.races.views import rename

_EVENTS_A_PAGE = 20


@read_only_page
def index(request: HttpRequest) -> HttpResponse:
    events = Event.objects.open_to(request.user.pk).select_related("league")
    past = Paginator(events.past(), _EVENTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "events/index.html", {"current": events.current(), "past": past})


@form_page
def event(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Its lobby, then the table during each deal, and at last its results."""
    shown = entrants.find_event(request.user, event_id)
    if request.method == "POST":
        return rename(request) if "name" in request.POST else _join_or_leave(request, shown)
    if shown.outcome:
        return render(request, "events/results.html", {"event": shown, **_results(request, shown)})
    has_joined = entrants.has_place(shown, request.user.pk)
    context = {"event": shown, "state": for_page(shown), "has_joined": has_joined}
    racer = entrants.racer_of(shown, request.user.pk) if shown.phase == "playing" else None
    if racer and has_joined:
        return render(request, "events/table.html", context | {"game": racer.game, "racer": racer})
    context |= _results(request, shown) if shown.dealt else {}
    context["link"] = absolute_url(request, shown.get_absolute_url())
    return render(request, "events/lobby.html", context)


def _join_or_leave(request: HttpRequest, shown: Event) -> HttpResponse:
    try:
        if request.POST.get("do") != "leave":
            if not request.user.is_authenticated:
                entrants.check_joinable(shown)  # before a guest is made for nothing
            entrants.join(shown, ensure_player(request))
        elif isinstance(request.user, Player):
            entrants.leave(shown, request.user)
    except RefusedError as error:
        if error.retry_after:  # a rate limit has a page of its own
            raise
        messages.error(request, str(error))
    return redirect(shown)


def _results(request: HttpRequest, shown: Event) -> dict[str, Any]:
    standings = standings_of(shown)
    return {
        "standings": Paginator(standings, ROWS_A_PAGE).get_page(request.GET.get("page")),
        "podium": standings[:3],
        "mine": next((each for each in standings if each.player == request.user.pk), None),
        "drawn": shown.drawn.select_related("race").order_by("pk"),
    }


@read_only_page
def projector(request: HttpRequest, event_id: UUID) -> HttpResponse:
    shown = entrants.find_event(request.user, event_id)
    link = absolute_url(request, shown.get_absolute_url())
    context = {
        "event": shown,
        "state": for_page(shown),
        "short_link": absolute_url(request, reverse("events")),
        "qr_code": segno.make_qr(link).svg_inline(omitsize=True, light="#fff", border=3),
    }
    return render(request, "events/projector.html", context)


@read_only_page
def calendar(request: HttpRequest, event_id: UUID) -> HttpResponse:
    shown = entrants.find_event(request.user, event_id)
    # Each occasion of an event that repeats has a page of its own, and the list has the next.
    path = reverse("events") if shown.repeats else shown.get_absolute_url()
    return HttpResponse(
        calendar_file(shown, absolute_url(request, path), site_name(request)),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="aces-up-event.ics"'},
    )
