"""The API's routes for advice and reviews."""

from typing import Any, Literal
from uuid import UUID

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from ninja import Field, Router, Schema

from game.analysis import Oracle
from game.bot import Expert
from game.coach import tasks
from game.coach.advice import ask_for_advice, is_unanswered, worded_answer
from game.coach.models import Advice
from game.coach.reports import Line, Report, request_report
from game.coach.retries import retry
from game.common.refusals import RefusedError
from game.common.task_queue import enqueue
from game.play.api import GameLinks, own_game

router = Router(tags=["coaching"])

_MESSAGES = {
    "unanswered": gettext_lazy(
        "No worker answered in time, so there is no advice for now. Your game goes on."
    ),
    "unproved": gettext_lazy("The solver couldn't work that out in time. Your game goes on."),
}


class Question(Schema):
    model_config = {"extra": "forbid"}

    kind: Literal["hint", "can-win", "watch"]
    bot: Literal["expert", "casual", "novice", "oracle"] | None = Field(
        None, description="For `watch`. The oracle sees the stock. The default is the expert."
    )
    version: int | None = Field(None, description="If the game is at another, the answer is 409.")


class HintAnswer(Schema):
    move: str
    reason: str


class CanWinAnswer(Schema):
    can_win: bool
    cards_left: int
    undos_to_win: int | None


class WatchAnswer(Schema):
    moves: list[str]
    sees_stock: bool


class Reply(Schema):
    id: int
    kind: str
    bot: str
    version: int
    status: Literal["waiting", "answered", "unanswered", "unproved"]
    message: str = Field(description="For the player, when no answer will come.")
    answer: HintAnswer | CanWinAnswer | WatchAnswer | None


class RetryPoint(Schema):
    model_config = {"extra": "forbid"}

    step: int = Field(description="How many of the line's actions are already played.")
    line: Line = "played"


@router.post("games/{game_id}/advice", response=Reply, operation_id="ask_advice", url_name="advice")
def ask(request: HttpRequest, game_id: UUID, body: Question) -> Reply:
    """Ask for help in a practice game of your own. While it is `waiting`, GET it by its id."""
    game = own_game(request, game_id)
    if not game.policy.advice:
        raise RefusedError(_("There is no advice in a ranked game."), 403)
    kind = Advice.Kind(body.kind)
    if body.bot and kind is not Advice.Kind.WATCH:
        # Translators: Keep "bot:" and "watch", which are names in the API.
        raise RefusedError(_("bot: Only watch takes a bot."), 422)
    bot = Oracle.name if kind is Advice.Kind.CAN_WIN else body.bot or Expert.name
    advice = ask_for_advice(game, kind, bot, body.version)
    if advice.status == Advice.Status.WAITING:
        enqueue(tasks.advise)
    return _reply(advice)


@router.get("games/{game_id}/advice/{advice_id}", response=Reply, operation_id="get_advice")
def advice(request: HttpRequest, game_id: UUID, advice_id: int) -> Reply:
    asked = own_game(request, game_id).advice.exclude(kind=Advice.Kind.RETRY)
    found = asked.filter(pk=advice_id).first()
    if found is None:
        raise Http404(_("This game has no such advice."))
    return _reply(found)


@router.get("games/{game_id}/review", response=Report, operation_id="get_review", url_name="review")
def review(request: HttpRequest, game_id: UUID) -> Report:
    """The review of a game of your own. Ask again while it is `waiting` or `unanswered`."""
    return request_report(own_game(request, game_id))


@router.post("games/{game_id}/retry", response=GameLinks, operation_id="retry_game")
def retry_game(request: HttpRequest, game_id: UUID, body: RetryPoint) -> GameLinks:
    """Start a practice game from a frame of a review."""
    return GameLinks.of(retry(own_game(request, game_id), body.line, body.step))


def _reply(advice: Advice) -> Reply:
    status: Any = "waiting" if advice.status == Advice.Status.WORKING else str(advice.status)
    if is_unanswered(advice):
        status = "unanswered"
    answer: Any = worded_answer(advice)
    return Reply(
        id=advice.pk,
        kind=advice.kind,
        bot=advice.bot,
        version=advice.version,
        status=status,
        message=str(_MESSAGES.get(status, "")),
        answer=answer or None,
    )
