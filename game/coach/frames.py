"""A game as a list of frames, one for each position, for a page to step through."""

from collections.abc import Sequence
from itertools import accumulate, zip_longest

from ninja import Field, Schema

from game.coach import wording
from game.deals.models import StoredDeal
from game.engine import ALL_CARDS, COLUMNS, Action, History, Status


class Frame(Schema):
    move: str | None = Field(description="The action played from here. Null at the end.")
    text: str = Field(description="That action in words.")
    round: int
    columns: list[list[str]]
    stock: int
    playing: bool = Field(description="Whether the game goes on from here, so it can be retried.")


def histories_of(deal: StoredDeal, actions: Sequence[Action]) -> list[History]:
    """The game at its start, and after each of the actions."""
    return list(accumulate(actions, History.play, initial=deal.opening()))


def frames_of(actions: Sequence[Action], histories: Sequence[History]) -> list[Frame]:
    """Each history, with the action played from it. They may begin in mid-game."""
    return [
        Frame(
            move=None if action is None else str(action),
            text="" if action is None else wording.describe(action, history.position),
            round=(len(ALL_CARDS) - len(history.position.stock)) // COLUMNS,
            columns=[[str(card) for card in column] for column in history.position.columns],
            stock=len(history.position.stock),
            playing=history.status is Status.PLAYING,
        )
        for history, action in zip_longest(histories, actions)
    ]
