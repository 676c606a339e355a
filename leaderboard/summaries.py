"""What a game's best ending has earned, for the panel that shows it."""

from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from ninja import Field, Schema

from game.bot import Expert
from game.coach.assessments import accuracy_of
from game.coach.history import was_helped
from game.common import sql
from game.common.refusals import RefusedError
from game.play.models import Ending, Game
from game.play.secrecy import is_in_live_showdown
from leaderboard.boards.daily import Board
from leaderboard.models import Result


class Mark(Schema):
    cards_left: int
    time_ms: int | None


class Summary(Schema):
    accuracy: int | None
    points: int | None = Field(description="Null unless it is a daily with a verified result.")
    personal_best: bool = Field(description="Whether it beats all your earlier games of its kind.")
    helped: bool = Field(description="Whether you have had advice on its deck, or a retry.")
    expert: Mark = Field(description="The expert bot's game. It has a time only in a daily.")
    to_beat: Mark | None = Field(description="The score in the link that it was started from.")


def summary_of(game: Game) -> Summary:
    if is_in_live_showdown(game):
        raise RefusedError(_("The summary comes once the showdown is over."))
    result = sql.find(Result, game=game.pk, is_best=True)
    if not (result or game.endings.exists()):
        raise RefusedError(_("This game has no ending yet."))
    helped = was_helped(game)
    if game.is_on_board:
        is_best = result is not None and _is_best_daily(game, result)
    else:
        is_best = not helped and _is_best_of_its_kind(game)
    to_beat = game.cards_to_beat
    return Summary(
        accuracy=accuracy_of(game),
        points=result.points if result else None,
        personal_best=is_best,
        helped=helped,
        expert=_experts_mark(game),
        to_beat=Mark(cards_left=to_beat, time_ms=game.ms_to_beat) if to_beat else None,
    )


def _experts_mark(game: Game) -> Mark:
    if game.day and (entry := Board(game.day).experts_entry()):
        return Mark(cards_left=entry.cards_left, time_ms=entry.time_ms)
    opening = game.opening()
    return Mark(cards_left=Expert().play(opening.position, opening.rules).cards_left, time_ms=None)


def _is_best_daily(game: Game, result: Result) -> bool:
    earlier = Result.objects.filter(game__player=game.player_id, is_best=True, game__lt=game.pk)
    return _beats(earlier, result.cards_left, time_ms__lte=result.time_ms)


def _is_best_of_its_kind(game: Game) -> bool:
    """Among unaided games of the same mode, level and rules. A deal played before doesn't count."""
    own = Game.objects.filter(player=game.player_id, pk__lt=game.pk)
    best = game.endings.order_by("cards_left", "at_ms").first()
    if best is None or own.filter(deck=game.deck).exists():
        return False
    alike = own.filter(mode=game.mode, level=game.level, rules=game.rules, advice=None)
    earlier = Ending.objects.filter(game__in=alike)
    return _beats(earlier, best.cards_left, at_ms__lte=best.at_ms)


def _beats(earlier: QuerySet[Any], cards_left: int, **as_quick: int) -> bool:
    as_good = Q(cards_left__lt=cards_left) | Q(cards_left=cards_left, **as_quick)
    return earlier.exists() and not earlier.filter(as_good).exists()
