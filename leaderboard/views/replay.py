"""A game's replay. It is public once its deal isn't secret, and moderators can look sooner."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from game.common.views import form_page
from game.play.models import Game
from game.play.secrecy import holds_secret
from game.players.models import Player
from game.races.models import Racer
from game.races.rooms import own_room
from leaderboard.boards.daily import Board
from leaderboard.boards.reasons import REASONS
from leaderboard.models import Result
from leaderboard.verification import moderation, sightings
from leaderboard.views.parameters import page_number
from leaderboard.views.replay_parts import part_of


@form_page
def page(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = Game.objects.find(game_id)
    if game is None or game.is_private:
        raise Http404(_("There is no such daily or race game."))
    moderator = request.user if moderation.may_moderate(request.user) else None
    if holds_secret(game):
        if not (game.is_on_board and game.day):
            raise PermissionDenied(_("This deal is secret until its race ends."))
        if not isinstance(moderator, Player):
            raise PermissionDenied(_("This deal is secret until its day closes."))
        if request.method == "POST":
            sightings.record(moderator, [game.day])
            return redirect(request.get_full_path())
        if not sightings.has_seen(moderator.pk, game.day):
            return render(request, "leaderboard/spoiler.html", {"game": game})

    racer = Racer.objects.filter(game=game).first() if game.is_in_room else None
    result = moderator and Result.objects.filter(game=game).order_by("pk").last()
    context = {
        "game": game,
        "entry": game.day and Board(game.day).entry_of(game),
        "racer": racer,
        "own_room": racer and own_room(request.user.pk, racer.race),
        "result": result,
        "reason": REASONS.word(result.reason_code, result.reason) if result else "",
        **part_of(game, page_number(request))._asdict(),
    }
    return render(request, "leaderboard/replay.html", context)
