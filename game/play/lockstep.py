"""What a game in lockstep adds to the rules: Deal means "ready", and undo stops at the deal.

A player's Deal is logged as a mark, and only the server logs the deal itself. The game's clock is
thinking time: it runs from a round's start until the player is ready.
"""

from dataclasses import dataclass, replace
from enum import StrEnum

from game.engine import DEAL, UNDO, Action, IllegalActionError, Phrase, Position


class Mark(StrEnum):
    """A log entry that moves no card."""

    READY = "ready"
    UNREADY = "unready"

    @property
    def action(self) -> Action:
        """What the player sent."""
        return DEAL if self is Mark.READY else UNDO


class RoundClosedError(IllegalActionError):
    pass


@dataclass(frozen=True, slots=True)
class Turn:
    """One player's part in the round that their game has reached."""

    opening: Position
    #: The game's clock at the start of the round.
    began_ms: int = 0
    #: How many actions an undo could take back.
    depth: int = 0
    ready: bool = False

    def meaning_of(self, action: Action) -> Action | Mark:
        """The log entry for a player's action."""
        if action == DEAL and self.opening.stock:
            return Mark.READY
        return Mark.UNREADY if action == UNDO and self.ready else action

    def legal_among(self, actions: list[Action]) -> list[Action]:
        if self.ready:
            return [UNDO]
        return [each for each in actions if each != UNDO or self.depth]

    def after(self, entry: Action | Mark) -> "Turn":
        """The turn after any entry but a deal, or an ``IllegalActionError`` that says why not."""
        if self.ready != (entry is Mark.UNREADY):
            raise IllegalActionError(Phrase("You are ready. Undo takes that back."))
        if isinstance(entry, Mark):
            return replace(self, ready=entry is Mark.READY)
        if entry == UNDO and not self.depth:
            raise IllegalActionError(Phrase("In a showdown, undo stops at the start of the round."))
        return replace(self, depth=self.depth + (-1 if entry == UNDO else 1))
