from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from game.common.links import absolute_url
from game.common.refusals import RefusedError
from game.common.views import form_page
from game.deals import calendar
from game.players.guests import ensure_player
from game.players.models import Player
from leaderboard.boards.daily import Board
from leaderboard.boards.periods import Period
from leaderboard.boards.standings import Standings
from leaderboard.leagues import events, membership
from leaderboard.leagues.forms import LeagueForm
from leaderboard.leagues.models import League

_TOP = 10
_MEMBERS_A_PAGE = 100
_PAST_EVENTS = 3


@form_page
def leagues(request: HttpRequest) -> HttpResponse:
    form = LeagueForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        player = ensure_player(request)
        try:
            return redirect(membership.create(player, form.cleaned_data["name"]))
        except RefusedError as error:
            form.add_error("name", str(error))
    context = {"form": form, "leagues": membership.leagues_of(request)}
    return render(request, "leagues/list.html", context, status=400 if form.errors else 200)


@form_page
def league(request: HttpRequest, league_id: str) -> HttpResponse:
    shown = membership.own_league(request, league_id)
    if request.method == "POST":
        return _change(request, shown)
    among, today = membership.members_of(shown) or [], calendar.today()
    if request.user.pk is None or request.user.pk not in among:  # they have just left
        return redirect("leagues")
    page = Paginator(among, _MEMBERS_A_PAGE).get_page(request.GET.get("page"))
    # The visitor is on every page, since their row has the button to leave.
    listed = dict.fromkeys([*page, request.user.pk])
    names = dict(Player.objects.filter(pk__in=listed).values_list("pk", "name"))
    month = Period.holding(today, "month")
    board, standings = Board(today, among=among), Standings(month, among)
    top, game = board.entries(0, _TOP), board.game_of(request.user.pk)
    mine = board.entry_of(game) if game else None
    context = {
        "league": shown,
        "size": len(among),
        "page": page,
        "members": [{"pk": pk, "name": names[pk]} for pk in listed if pk in names],
        "owner": among[0],
        "is_owner": among[0] == request.user.pk,
        "invitation": absolute_url(request, shown.invitation_path),
        "entries": top,
        "around": [mine] if mine and mine not in top else [],
        "month": month,
        "standings": standings.entries(0, _TOP),
        "me": standings.entry_of(request.user.pk),
        "events": shown.events.current(),
        "past_events": shown.events.past()[:_PAST_EVENTS],
    }
    return render(request, "leagues/league.html", context)


def _change(request: HttpRequest, shown: League) -> HttpResponse:
    player, given = ensure_player(request), request.POST
    try:
        if "leave" in given:
            membership.leave(shown, player)
            messages.success(request, _("You have left %(league)s.") % {"league": shown.name})
            return redirect("leagues")
        if "replace" in given:
            membership.replace_invitation(shown, player)
            messages.success(request, _("There is a new invitation. The old link no longer works."))
        elif "cancel" in given:
            events.cancel(shown, player, forms.UUIDField().clean(given["cancel"]))
            messages.success(request, _("The event is cancelled."))
        elif "name" in given:
            membership.rename(shown, player, membership.checked_name(given["name"]))
        else:
            member = forms.IntegerField(min_value=1, max_value=2**62).clean(given.get("remove"))
            membership.remove(shown, player, member)
            messages.success(request, _("Removed. This invitation won’t let them back in."))
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
    return redirect(request.get_full_path())


@form_page
def new_event(request: HttpRequest, league_id: str) -> HttpResponse:
    shown = membership.own_league(request, league_id)
    if membership.current_members(shown).values_list("player", flat=True)[0] != request.user.pk:
        raise RefusedError(_("Only the league’s owner can schedule its events."), 403)
    draft = events.draft(shown, request.POST.get("time_zone", ""))
    form = events.LeagueEventForm(
        request.POST if request.method == "POST" else None, instance=draft
    )
    with timezone.override(draft.zone):
        if form.is_bound and (event := events.schedule(shown, ensure_player(request), form)):
            return redirect(event)
        context = {"league": shown, "form": form, "zone": draft.zone}
        return render(
            request, "leagues/new_event.html", context, status=400 if form.is_bound else 200
        )


@form_page
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """A GET only shows the invitation, so that a link preview joins nobody."""
    inviting = League.objects.filter(invitation=token).first() if token.isalnum() else None
    if inviting is None:
        raise Http404(
            _("This invitation has been replaced, or its league is gone. Ask for a new one.")
        )
    membership.check_welcome(inviting, request.user.pk)
    if request.method == "POST":
        membership.join(inviting, ensure_player(request))
    if membership.leagues_of(request).contains(inviting):
        return redirect(inviting)
    context = {
        "league": inviting,
        "size": membership.current_members(inviting).count(),
    }
    return render(request, "leagues/invitation.html", context)
