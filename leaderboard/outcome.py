"""Where one game stands, as told to its player."""

from typing import Any, Literal

from ninja import Field, Schema

from game.play import notices
from game.play.models import Ending, Game
from leaderboard.board import Board, Entry
from leaderboard.streaks import streaks_of


class Outcome(Schema):
    status: Literal[
        "unranked", "none", "verifying", "verified", "rejected", "held", "disqualified"
    ] = Field(description="Of the game's latest ending. A practice game is unranked.")
    version: int | None = Field(default=None, description="The game's version at that ending.")
    reason: str = Field(default="", description="Why that ending doesn't count, or not yet.")
    cards_left: int | None = Field(default=None, description="At that ending.")
    time_ms: int | None = None
    best: Entry | None = Field(default=None, description="The game's row on its day's board.")
    players: int = Field(default=0, description="How many people that board ranks.")
    streak: int = Field(default=0, description="The player's current run of days.")


def verdict_on(game: Game) -> Outcome:
    """What has become of the game's latest ending, without its rank."""
    if game.day_id is None:
        return Outcome(status="unranked")
    latest = Ending.objects.filter(game=game).select_related("result").order_by("version").last()
    if latest is None:
        return Outcome(status="none")
    status: Any = "verifying" if latest.pending else str(latest.result.status)
    reason = "" if latest.pending else latest.result.reason
    if game.set_aside:
        status, reason = "rejected", "You began another game of this day first, and that counts."
    return Outcome(
        status=status,
        version=latest.version,
        reason=reason,
        cards_left=latest.cards_left,
        time_ms=latest.at_ms - latest.at_ms % 100,
    )


def outcome_of(game: Game) -> Outcome:
    outcome = verdict_on(game)
    if game.day and outcome.status != "none":
        board = Board(game.day.date)
        outcome.best, outcome.players = board.entry_of(game), board.count_people()
        outcome.streak = streaks_of(game.player_id).current
    return outcome


def tell_player(game: Game) -> None:
    notices.send({game.pk: {"type": "result", **outcome_of(game).model_dump(mode="json")}})
