"""A player's record. Others see what the boards show, and figures for races and puzzles."""

import datetime
from statistics import fmean
from typing import Any
from uuid import UUID

from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from ninja import Field, Schema

from game.common.views import read_only_page
from game.deals import calendar
from game.engine import WIN
from game.play.models import Ending, Game
from game.players.models import Player
from game.puzzles.records import record_of
from game.races.models import Racer
from leaderboard.boards.daily import Owner
from leaderboard.boards.periods import KINDS, Period
from leaderboard.boards.standings import Standings
from leaderboard.boards.streaks import days_played, streaks_in, void_days
from leaderboard.models import Result, View
from leaderboard.ratings.graph import graph_of, showdown_graph
from leaderboard.ratings.ladder import Rung, rung_of
from leaderboard.ratings.skills import SETTLED_AFTER
from leaderboard.views.archive import month_context
from leaderboard.views.parameters import read_month
from leaderboard.views.trend import trend_of

_BEST_TIMES = 3
_RECENT_RACES = 20


class Played(Schema):
    date: datetime.date
    cards_left: int | None = Field(default=None, description="Null without a result that counts.")
    time_ms: int | None = None
    peeked: bool = False
    accuracy: int | None = None
    game: UUID | None = None


class Profile(Schema):
    id: int
    name: str
    bot: bool
    games: int
    wins: int
    average_cards_left: float | None
    average_accuracy: int | None
    current_streak: int
    longest_streak: int
    races: int
    race_wins: int
    rating: Rung | None = Field(description="Null until a public showdown has counted.")
    best_times: list[Played] = Field(description="The quickest wins.")
    days: list[Played]
    owner: Owner | None = Field(default=None, description="The account that made this named bot.")


def public_player(request: HttpRequest, player_id: int) -> Player:
    player = Player.objects.filter(pk=player_id, is_active=True).first()
    if player is None or not (player == request.user or _is_public(player)):
        raise Http404(_("There is no such player."))
    return player


def _is_public(player: Player) -> bool:
    """Not someone who has never played in public or made a bot, such as the operator."""
    dailies = Game.objects.dailies().filter(player=player)
    showdowns = Racer.objects.filter(game__player=player, race__is_rated=True)
    return bool(player.owner_id) or dailies.exists() or showdowns.exists() or _bots(player).exists()


def _bots(player: Player) -> QuerySet[Player]:
    return player.bots.filter(is_active=True).order_by("name")


def profile_of(player: Player) -> Profile:
    best = Result.objects.filter(game__player=player, is_best=True).order_by("time_ms")
    fields = ["cards_left", "time_ms", "peeked", "game__assessment__accuracy", "game__public_id"]
    scored = {
        when: Played(
            date=when, cards_left=left, time_ms=ms, peeked=peeked, accuracy=kept, game=game
        )
        for when, left, ms, peeked, kept, game in best.values_list("day__date", *fields)
    }
    accuracies = [each.accuracy for each in scored.values() if each.accuracy is not None]
    scores = [each.cards_left for each in scored.values() if each.cards_left]
    days = days_played([player.pk])[player.pk]
    streaks = streaks_in(days, void_days())
    raced = _races(player).aggregate(
        races=Count("race", distinct=True), race_wins=Count("id", filter=Q(rank=1))
    )
    owner = player.owner
    return Profile(
        id=player.pk,
        name=player.name,
        bot=player.is_bot,
        games=len(days),
        wins=scores.count(WIN),
        average_cards_left=round(fmean(scores), 1) if scores else None,
        average_accuracy=round(fmean(accuracies)) if accuracies else None,
        current_streak=streaks.current,
        longest_streak=streaks.longest,
        **raced,
        rating=rung_of(player.pk),
        best_times=[each for each in scored.values() if each.cards_left == WIN][:_BEST_TIMES],
        days=[scored.get(when) or Played(date=when) for when in days],
        owner=Owner(player=owner.pk, name=owner.name) if owner and owner.is_active else None,
    )


@read_only_page
def page(request: HttpRequest, player_id: int | None = None) -> HttpResponse:
    player_id = request.user.pk if player_id is None else player_id
    if player_id is None:
        return redirect("account_login")
    player = public_player(request, player_id)
    profile, puzzles = profile_of(player), record_of(player.pk)
    played = {each.date: each for each in profile.days}
    periods = (Period.holding(calendar.today(), kind) for kind in KINDS)
    context = {
        **month_context(
            read_month(request.GET.get("month", "")), lambda when: {"played": played.get(when)}
        ),
        "profile": profile,
        "bots": _bots(player),
        "boards_query": "" if player.takes_rank else f"?view={View.BOTS}",
        "trend": trend_of([(each.date, each.accuracy) for each in profile.days]),
        "graph": showdown_graph(player.pk),
        "puzzles": puzzles,
        "puzzle_graph": puzzles and graph_of([(one.at, one.skill.shown) for one in puzzles.recent]),
        "settled_after": SETTLED_AFTER,
        "standings": [(each, Standings(each).entry_of(player.pk)) for each in periods],
        **(_private(request, player) if player == request.user else {}),
    }
    return render(request, "leaderboard/profile.html", context)


def _races(player: Player) -> QuerySet[Racer]:
    return Racer.objects.filter(game__player=player, race__settled=True)


def _private(request: HttpRequest, player: Player) -> dict[str, Any]:
    races = _races(player).select_related("race").annotate(field=Count("race__racers"))
    practice = Ending.objects.filter(game__in=Game.objects.of(request.user).practice())
    counts = practice.aggregate(
        games=Count("game", distinct=True),
        wins=Count("game", distinct=True, filter=Q(cards_left=WIN)),
    )
    return {"is_own": True, "practice": counts, "races": races.order_by("-id")[:_RECENT_RACES]}
