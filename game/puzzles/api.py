"""The API's route for help with a puzzle. It is the only way that an answer leaves the server."""

from typing import Literal
from uuid import UUID

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema

from game.common import rate_limits
from game.common.refusals import RefusedError
from game.engine import Discard
from game.play.logs import load
from game.play.lookups import players_game
from game.puzzles.outcomes import note_help
from game.puzzles.tables import read_standing
from game.puzzles.verdicts import solution

router = Router(tags=["puzzles"])


class PuzzleQuestion(Schema):
    kind: Literal["hint", "solution"]
    version: int = Field(description="The version of the game's latest state.")


class PuzzleHelp(Schema):
    moves: list[str] = Field(description="A hint stops at the next move or deal, if there is one.")


@router.post(
    "games/{game_id}/puzzle-help",
    response=PuzzleHelp,
    operation_id="get_puzzle_help",
    url_name="puzzle_help",
)
def puzzle_help(request: HttpRequest, game_id: UUID, body: PuzzleQuestion) -> PuzzleHelp:
    """Help with a puzzle of your own. Asked for before a miss, it leaves the try unrated."""
    game = players_game(request.user.pk, game_id)
    progress = load(game) if game and game.policy.judged else None
    if progress is None or (standing := read_standing(progress)) is None:
        raise Http404(_("You have no such puzzle."))
    too_many = _("That is a lot of help in one minute. Wait a little.")
    rate_limits.count("120/minute", "puzzle help", request.user.pk, too_many)
    attempt = standing.attempt
    if body.version != progress.version or standing.verdict:
        raise RefusedError(_("The table has changed since you asked. Ask again."))
    if attempt.run_id and not attempt.outcome:
        raise RefusedError(_("A run has no help until you miss."), 403)
    moves = solution(progress.history, with_sight=attempt.mistake_id is None)
    note_help(progress.game, is_solution=body.kind == "solution")
    if body.kind == "hint":
        choices = (at for at, move in enumerate(moves) if not isinstance(move, Discard))
        moves = moves[: next(choices, 0) + 1]
    return PuzzleHelp(moves=list(map(str, moves)))
