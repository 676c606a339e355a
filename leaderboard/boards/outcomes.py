"""Where one game stands, as told to its player."""

from collections.abc import Collection
from typing import Any, Literal

from ninja import Field, Schema

from game.coach.assessments import accuracies, accuracy_of
from game.play import notices
from game.play.models import Ending, Game
from game.play.progress import in_tenths
from game.play.secrecy import is_in_live_showdown
from leaderboard.boards.daily import Board, Entry
from leaderboard.boards.reasons import REASONS
from leaderboard.boards.streaks import current_streaks


class Outcome(Schema):
    status: Literal[
        "unranked", "none", "verifying", "verified", "rejected", "held", "disqualified"
    ] = Field(description="Of the game's latest ending. A practice game is unranked.")
    version: int | None = Field(default=None, description="The game's version at that ending.")
    reason: str = Field(default="", description="Why that ending doesn't count, or not yet.")
    reason_code: str = Field(
        default="",
        description="Empty for a moderator's own words, and for an old result.",
    )
    cards_left: int | None = Field(default=None, description="At that ending.")
    time_ms: int | None = None
    best: Entry | None = Field(default=None, description="The game's row on its day's board.")
    players: int = Field(default=0, description="How many people that board ranks.")
    streak: int = Field(default=0, description="The player's current run of days.")
    accuracy: int | None = Field(default=None, description="Of the game up to its first ending.")


def verdict_on(game: Game) -> Outcome:
    """What has become of the game's latest ending, without its rank."""
    return _verdicts([game])[game] if game.is_on_board else Outcome(status="unranked")


def outcome_of(game: Game) -> Outcome:
    if game.is_on_board:
        return _outcomes([game])[game]
    accuracy = None if is_in_live_showdown(game) else accuracy_of(game)
    return Outcome(status="unranked", accuracy=accuracy)


def tell_players(games: Collection[Game]) -> None:
    notices.send(
        {
            game.pk: {"type": "result", **outcome.model_dump(mode="json")}
            for game, outcome in _outcomes(games).items()
        }
    )


def _outcomes(games: Collection[Game]) -> dict[Game, Outcome]:
    outcomes = _verdicts(games)
    ended = [game for game in games if outcomes[game].status != "none"]
    streaks = current_streaks([game.player_id for game in ended])
    accuracy = accuracies(ended)
    for day in {game.day for game in ended if game.day}:
        board, own = Board(day), [game for game in ended if game.day_id == day.pk]
        entries = board.entries_of(own)
        for game in own:
            outcome = outcomes[game]
            outcome.best, outcome.players = entries.get(game.public_id), board.count_people()
            outcome.streak, outcome.accuracy = streaks[game.player_id], accuracy[game.pk]
    return outcomes


def _verdicts(games: Collection[Game]) -> dict[Game, Outcome]:
    stored = ["result__status", "result__reason", "result__reason_code"]
    fields = ["game_id", "version", "cards_left", "at_ms", *stored]
    endings = Ending.objects.filter(game__in=games).order_by("version")
    latest = {row.game_id: row for row in endings.values_list(*fields, named=True)}
    return {game: _verdict(game, latest.get(game.pk)) for game in games}


def _verdict(game: Game, ending: Any) -> Outcome:
    if ending is None:
        return Outcome.model_construct(status="none")
    status, reason = ending.result__status or "verifying", ending.result__reason or ""
    code = ending.result__reason_code or ""
    if game.set_aside:
        status, code = "rejected", "set_aside"
    return Outcome.model_construct(
        status=status,
        version=ending.version,
        reason=REASONS.word(code, reason),
        reason_code=code,
        cards_left=ending.cards_left,
        time_ms=in_tenths(ending.at_ms),
    )
