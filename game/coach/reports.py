"""A game's review as its player may see it now, for the page and the API alike."""

from datetime import timedelta
from typing import Literal

from django.utils import timezone
from django.utils.translation import gettext as _
from ninja import Field, Schema

from game.analysis import TurningPoint, Verdict
from game.coach import reviews, tasks, wording
from game.coach.assessments import accuracy_of
from game.coach.decisions import Decision, decisions_in
from game.coach.frames import Frame, frames_of, histories_of
from game.coach.models import Review
from game.common.task_queue import enqueue
from game.engine import DEAL, Action, parse_action
from game.play.models import Game
from game.play.secrecy import holds_secret, is_in_live_showdown, resembles_open_daily

_PATIENCE = timedelta(seconds=6)

Line = Literal["played", "better"]


class Turn(Schema):
    step: int = Field(description="How many actions came before it.")
    verdict: Verdict
    explanation: str
    expert_moves: list[str]


class Moves(Schema):
    reachable: list[int] = Field(description="The best score in reach at each frame of `played`.")
    turning_point: Turn | None
    later_mistakes: list[int] = Field(description="Steps after it that were costly mistakes.")
    played: list[Frame]
    better: list[Frame] = Field(description="As `played` up to the turning point, then the best.")


class Report(Schema):
    status: Literal["unfinished", "waiting", "unanswered", "ready", "failed"]
    message: str = Field(default="", description="For the player, unless it is ready.")
    cards_left: int | None = None
    expert_cards_left: int | None = None
    best_cards_left: int | None = None
    turning_round: int | None = Field(default=None, description="Null if the best was reached.")
    moves: Moves | None = Field(default=None, description="Null while the day is open.")
    accuracy: int | None = Field(default=None, description="Null if it was given up early.")
    decisions: list[Decision] | None = Field(
        default=None, description="Given as soon as the game is over, even while `waiting`."
    )


def request_report(game: Game) -> Report:
    if is_in_live_showdown(game):
        return Report(status="unfinished", message=_("The review opens once the showdown is over."))
    is_decided = reviews.is_decided(game)
    # A stuck game can go on, so in a ranked one the expert's choices would be advice.
    if not (is_decided or (game.policy.advice and game.endings.exists())):
        return Report(
            status="unfinished", message=_("A game is reviewed once it is won or finished.")
        )
    is_withheld = resembles_open_daily(game)
    if is_withheld and game.is_private:
        later = _(
            "This deal is today's daily, or very like it. Its review opens when the day closes."
        )
        return Report(status="unfinished", message=later, accuracy=accuracy_of(game))
    if is_decided:
        report = _solvers_report(game, with_moves=not (is_withheld or holds_secret(game)))
    else:
        report = Report(
            status="unfinished", message=_("Finish this game for the rest of its review.")
        )
    report.accuracy, report.decisions = accuracy_of(game), decisions_in(game)
    return report


def _solvers_report(game: Game, with_moves: bool) -> Report:
    review = reviews.request_review(game)
    if review.status == Review.Status.FAILED:
        return Report(status="failed", message=_("This game couldn't be reviewed."))
    if review.status == Review.Status.WAITING:
        return _while_waiting(review)
    return Report(
        status="ready",
        cards_left=review.cards_left,
        expert_cards_left=review.expert_cards_left,
        best_cards_left=review.reachable[0],
        turning_round=review.turning_round,
        moves=_moves(game, review) if with_moves else None,
    )


def actions_of(review: Review, line: Line) -> list[Action]:
    played = _parse(review.line)
    if line == "played":
        return played
    return played[: review.turning_step] + _parse(review.better_line) if review.better_line else []


def _while_waiting(review: Review) -> Report:
    if reviews.is_under_way(review):
        return Report(status="waiting", message=_("Reviewing your game…"))
    if reviews.is_held_back(review):
        limit = _("You get %(most)s reviews a minute, so this one has to wait.")
        return Report(status="waiting", message=limit % {"most": reviews.MOST_A_MINUTE})
    enqueue(tasks.review)
    if review.wanted_at and timezone.now() - review.wanted_at > _PATIENCE:
        late = _("No worker has answered yet. Your game is saved, and its review will follow.")
        return Report(status="unanswered", message=late)
    return Report(status="waiting", message=_("Reviewing your game…"))


def _moves(game: Game, review: Review) -> Moves:
    played, better = actions_of(review, "played"), actions_of(review, "better")
    histories = histories_of(game, played)
    turn = None
    if (step := review.turning_step) is not None:
        point = TurningPoint(
            step,
            1 + played[:step].count(DEAL),
            Verdict(review.verdict),
            tuple(_parse(review.expert_plan)),
            review.expert_keeps_best,
            tuple(better[step:]),
        )
        action = played[step] if step < len(played) else None
        turn = Turn(
            step=step,
            verdict=point.verdict,
            explanation=wording.explain(point, histories[step], action),
            expert_moves=review.expert_plan.split(),
        )
    return Moves(
        reachable=review.reachable,
        turning_point=turn,
        later_mistakes=review.later_mistakes,
        played=frames_of(played, histories),
        better=frames_of(better, histories_of(game, better)) if better else [],
    )


def _parse(line: str) -> list[Action]:
    return [parse_action(text) for text in line.split()]
