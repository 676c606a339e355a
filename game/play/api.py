"""The API's routes for starting a game and reading it back."""

from collections.abc import Iterable
from datetime import date
from functools import reduce
from typing import Literal
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema

from game.bot import Level
from game.common.phrases import worded
from game.common.refusals import RefusedError
from game.deals.seeds import validate_seed
from game.engine import RULE_SETS, STANDARD, Deck, NotationError, parse_deck
from game.play.logs import log_of, steps_after, without_marks
from game.play.lookups import visitors_game
from game.play.models import Game
from game.play.new_games import start_daily, start_past_daily, start_practice
from game.play.progress import Closing, Progress
from game.play.secrecy import holds_secret, past_daily
from game.players.guests import ensure_player
from game.players.models import Player

router = Router(tags=["games"])


class NewGame(Schema):
    # A misspelt "seed" must not quietly give a random deal.
    model_config = {"extra": "forbid"}

    mode: Literal["daily", "practice"]
    rules: str | None = Field(None, json_schema_extra={"examples": list(RULE_SETS)})
    level: Level | None = None
    seed: str | None = None
    deck: str | None = None
    day: date | None = Field(
        None, description="A past daily, to play unranked under its own rules."
    )
    bot: bool = Field(False, description="Marks the guest that this request makes as a bot.")


class GameLinks(Schema):
    id: UUID
    url: str
    socket: str
    rules: str
    level: Level | None = Field(description="Null if the deal was chosen by hand and has none.")

    @classmethod
    def of(cls, game: Game) -> "GameLinks":
        return cls(
            id=game.public_id,
            url=game.get_absolute_url(),
            socket=game.socket_path,
            rules=game.rules,
            level=Level(game.level) if game.level else None,
        )


class Replay(Schema):
    deck: str
    rules: str
    moves: list[str] = Field(description="Every action as it was played, undos included.")
    times_ms: list[int] = Field(description="The game's clock at each of the moves.")
    line: list[str] = Field(description="The actions that stand, with auto-finish's discards.")
    finished_ms: int | None = Field(
        description="The clock when Finish was pressed, or when a showdown's game was closed."
    )


@router.post("games", response=GameLinks, operation_id="start_game")
def start_game(request: HttpRequest, body: NewGame) -> GameLinks:
    """Start or resume today's game, or start a practice game. The first game makes a guest."""
    if body.bot and isinstance(request.user, Player) and not request.user.is_bot:
        raise RefusedError(_("These cookies are a person's. A bot starts without a session."))
    if body.mode == "daily":
        if extra := body.model_dump(exclude={"mode", "bot"}, exclude_none=True):
            raise RefusedError(_("The daily game takes no %(fields)s.") % _either(extra), 422)
        game = start_daily(ensure_player(request, body.bot))
    elif body.day is not None:
        if extra := body.model_dump(exclude={"mode", "bot", "day"}, exclude_none=True):
            raise RefusedError(_("A past daily takes no %(fields)s.") % _either(extra), 422)
        if (day := past_daily(body.day)) is None:
            raise RefusedError(_("There is no closed daily of %(day)s.") % {"day": body.day}, 404)
        game = start_past_daily(ensure_player(request, body.bot), day)
    else:
        rules = RULE_SETS.get(STANDARD.name if body.rules is None else body.rules)
        if rules is None:
            reason = _("Choose one of %(names)s.") % {"names": ", ".join(RULE_SETS)}
            raise RefusedError(f"rules: {reason}", 422)
        deal = _chosen_deal(body)
        game = start_practice(ensure_player(request, body.bot), rules, deal)
    return GameLinks.of(game)


@router.get("games/{game_id}/replay", response=Replay, operation_id="get_replay")
def replay(request: HttpRequest, game_id: UUID) -> Replay:
    """A game whose day or race is over, or a practice game of your own."""
    game = Game.objects.find(game_id)
    if game is None:
        raise Http404(_("There is no such game."))
    if game.is_private:
        if game.player_id != request.user.pk:
            raise RefusedError(_("A practice game is shown only to its player."), 403)
    elif holds_secret(game):
        raise RefusedError(_("This deal is secret until its day closes or its race ends."), 403)

    opening = Progress.opening(game)
    entries = list(steps_after(opening, without_marks(log_of(game))))
    steps = [step for step in entries if not step.closed]
    # In lockstep the clock runs on to "ready", which isn't among the moves.
    timed = tuple(Closing) if game.policy.lockstep else (Closing.FINISH,)
    return Replay(
        finished_ms=next((end.at_ms for end in entries if end.action in timed), None),
        deck=game.deck,
        rules=game.rules,
        moves=[str(step.action) for step in steps],
        times_ms=[step.at_ms for step in steps],
        line=[str(action) for action in (steps[-1] if steps else opening).history.line()],
    )


def own_game(request: HttpRequest, game_id: UUID) -> Game:
    return visitors_game(request, game_id, _("You have no such game."))


def _either(fields: Iterable[str]) -> dict[str, str]:
    either = _("%(one)s or %(other)s")
    return {"fields": reduce(lambda one, other: either % {"one": one, "other": other}, fields)}


def _chosen_deal(body: NewGame) -> Deck | Level | str:
    if sum(each is not None for each in (body.level, body.seed, body.deck)) > 1:
        # Translators: Keep "level", "seed" and "deck", which are the names of the API's fields.
        raise RefusedError(_("Give only one of level, seed and deck."), 422)
    try:
        if body.seed is not None:
            validate_seed(body.seed)
            return body.seed
        return body.level or Level.RANDOM if body.deck is None else parse_deck(body.deck)
    except ValidationError as error:
        raise RefusedError(f"seed: {error.message}", 422) from None
    except NotationError as error:
        raise RefusedError(f"deck: {worded(error)}", 422) from None
