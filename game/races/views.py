from functools import wraps
from uuid import UUID

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.common.links import absolute_url
from game.common.refusals import RefusedError
from game.common.views import View, form_page, read_only_page
from game.deals.models import RULES_CHOICES
from game.play.models import Game
from game.players.forms import NameForm
from game.players.guests import ensure_player
from game.races import new_races, rooms
from game.races.access import caller, find_room
from game.races.forms import RoomForm
from game.races.lifecycle import advance_rooms
from game.races.models import LEVELS, Format, Member, Race, Racer, Room
from game.races.result_sheets import results_context
from game.races.snapshots import read_rooms

_ROOMS_LISTED = 5
_ROUND_LIMITS = [10, 15, 30, 60, 120]


def _page(view: View) -> View:
    @form_page
    @wraps(view)
    def explaining(request: HttpRequest, **parts: str) -> HttpResponse:
        try:
            return view(request, **parts)
        except RefusedError as error:
            if error.retry_after:  # a rate limit has a page of its own
                raise
            context = {"refusal": error, "code": request.GET.get("code", "")}
            return render(request, "races/index.html", context, status=error.status)

    return explaining


@_page
def index(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        begin = rooms.quick_race if "quick" in request.POST else rooms.create
        format = Format.SHOWDOWN if request.POST.get("quick") == Format.SHOWDOWN else Format.RACE
        return redirect(begin(ensure_player(request), format=format))
    if code := request.GET.get("code"):
        return redirect(find_room(request, code).room)
    seats = Member.objects.filter(player=request.user.pk).order_by("-pk")[:_ROOMS_LISTED]
    mine = read_rooms([seat.room_id for seat in seats]) if request.user.pk else []
    return render(
        request, "races/index.html", {"rooms": [s.room for s in mine if not s.is_expired]}
    )


@_page
def room(request: HttpRequest, code: str) -> HttpResponse:
    found = find_room(request, code).room
    if request.method == "POST":
        return rename(request) if "name" in request.POST else _apply_form(request, found)
    (now,) = advance_rooms([found.pk])
    seat, racer = now.seat_of(request.user.pk), now.racer_of(request.user.pk)
    context = {
        "room": now.room,
        "state": {**now.public(), **now.clocks(), "seat": seat and seat.id},
        "seat": seat,
    }
    if racer and now.is_racing:
        context["game"] = Game.objects.get(pk=racer.game_id)
        page = "races/showdown.html" if now.round else "races/table.html"
        return render(request, page, context | {"racer": racer})
    context |= {
        "is_racing": now.is_racing,
        "is_host": seat and seat is now.host,
        "can_arrange": seat and seat is now.host and not (now.is_racing or now.room.fills_at),
        "bot_seats": [member.id for member in now.members if member.bot],
        "is_full": not rooms.has_space(now),
        "can_start": len(now.present) > 1,
        "link": absolute_url(request, found.get_absolute_url()),
        "levels": LEVELS,
        "rule_sets": RULES_CHOICES,
        "formats": Format.choices,
        "round_limits": sorted({*_ROUND_LIMITS, now.room.round_seconds}),
    }
    if now.room.race and not now.is_racing:
        context |= results_context(request, now.room.race)
    return render(request, "races/room.html", context)


def rename(request: HttpRequest) -> HttpResponse:
    """It always redirects, since a lobby reloads itself when a race starts."""
    caller(request)
    form = NameForm(request, request.POST)
    try:
        if form.is_valid():
            with transaction.atomic():
                messages.success(request, form.save())
    except IntegrityError:
        form.add_error("name", _("Someone has just taken that name."))
    for error in form.errors.get("name", []):
        messages.error(request, str(error))
    return redirect(request.path)


def _apply_form(request: HttpRequest, room: Room) -> HttpResponse:
    form = RoomForm(request.POST)
    if not form.is_valid():
        fields = get_text_list(list(form.errors), _("or"))
        # Translators: The fields are named as in the form's HTML, such as "level".
        raise RefusedError(_("A room has no such choice of %(fields)s.") % {"fields": fields}, 400)
    given = form.cleaned_data
    player = ensure_player(request) if given["do"] == "join" else caller(request)
    commands = {"join": rooms.join, "leave": rooms.leave}
    commands |= {"start": new_races.start, "rematch": new_races.rematch}
    try:
        chosen = ("level", "rules", "format", "round_seconds")
        if settings := {name: given[name] for name in chosen if given[name]}:
            rooms.configure(room, player, **settings)
        if given["add"]:
            rooms.add_bot(room, player, given["add"])
        elif given["remove"]:
            rooms.remove_bot(room, player, given["remove"])
        elif given["do"]:
            commands[given["do"]](room, player)
    except RefusedError as error:
        # If someone else has just started the race, this player got what they wanted.
        if not (given["do"] in ("start", "rematch") and advance_rooms([room.pk])[0].is_racing):
            messages.error(request, str(error))
    return redirect("races" if given["do"] == "leave" else room)


@read_only_page
def race(request: HttpRequest, race_id: UUID) -> HttpResponse:
    found = Race.objects.filter(public_id=race_id, settled=True).first()
    if found is None:
        raise Http404(_("There is no such race, or its results aren’t in yet."))
    context = {
        **results_context(request, found),
        "own_room": rooms.own_room(request.user.pk, found),
    }
    return render(request, "races/race.html", context)


@require_safe
def own_game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """Redirect to where the game is being played, or to its race's results."""
    games = Game.objects.of(request.user).filter(public_id=game_id)
    racer = Racer.objects.filter(game__in=games).select_related("race__room").first()
    if racer is None:
        raise Http404(_("There is no such game here."))
    return redirect(racer.race if racer.race.settled else racer.race.venue or racer.race)
