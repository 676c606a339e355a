"""Where one game stands, as told to its player."""

from typing import Literal

from ninja import Field, Schema

from game.play.models import Ending, Game
from leaderboard.board import Board, Entry


class Standing(Schema):
    status: Literal["unranked", "none", "verifying", "verified", "rejected"] = Field(
        description="Of the game's latest ending. A practice game is unranked."
    )
    version: int | None = Field(default=None, description="The game's version at that ending.")
    reason: str = Field(default="", description="Why that ending was rejected.")
    best: Entry | None = Field(default=None, description="The game's row on its day's board.")
    players: int = Field(default=0, description="How many people that board ranks.")


def standing_of(game: Game) -> Standing:
    if game.day is None:
        return Standing(status="unranked")
    latest = Ending.objects.filter(game=game).select_related("result").order_by("version").last()
    if latest is None:
        return Standing(status="none")
    reason = "" if latest.pending else latest.result.reason
    board = Board(game.day.date)
    return Standing(
        status="verifying" if latest.pending else "rejected" if reason else "verified",
        version=latest.version,
        reason=reason,
        best=board.entry_of(game),
        players=board.count_people(),
    )
