"""The ``showdown`` field, as the API describes it for a room and for an event."""

from typing import Literal

from ninja import Field, Schema

from game.races.showdowns.rounds import Status

Kind = Literal["novice", "casual", "expert"]


class Named(Schema):
    """A page words the name of one of the server's bots from its kind and its number."""

    name: str
    bot: bool
    bot_kind: Kind | None = Field(description="Null unless it is one of the server's own bots.")
    bot_number: int | None = Field(description="From 1, among the server's bots of that kind.")


class FieldsChoice(Schema):
    text: str = Field(description="`moved` and `discards`, in English.")
    players: int
    moved: list[str] | None = Field(None, description="Null in an old recap, like `discards`.")
    discards: int | None = None


class RoundRecap(Schema):
    round: int
    players: int = Field(description="How many were in that round.")
    choices: list[FieldsChoice] = Field(description="The three commonest.")
    leaders_table: list[list[str]]


class Leader(Named):
    racer: int
    place: int
    cards_left: int
    thought_ms: int


class Showdown(Schema):
    round: int
    status: Status
    round_seconds: int
    ready: int | None = Field(
        description="With the bots, and those who are done. Null unless open."
    )
    awaited: int | None = Field(description="How many the round waits for. Null unless open.")
    players: int
    recap: RoundRecap | None = Field(description="Of the latest closed round.")
    leaders: list[Leader] = Field(description="As that round left them.")
