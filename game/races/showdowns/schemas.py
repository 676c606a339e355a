"""The ``showdown`` field, as the API describes it for a room and for an event."""

from ninja import Field, Schema

from game.races.showdowns.rounds import Status


class FieldsChoice(Schema):
    text: str
    players: int


class RoundRecap(Schema):
    round: int
    players: int = Field(description="How many were in that round.")
    choices: list[FieldsChoice] = Field(description="The three commonest.")
    leaders_table: list[list[str]]


class Leader(Schema):
    racer: int
    name: str
    bot: bool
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
