"""What a player can do. Columns count from 0 here and from 1 in notation."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Discard:
    """Discard a column's top card."""

    column: int

    def __str__(self) -> str:
        return f"x{self.column + 1}"


@dataclass(frozen=True, slots=True)
class Move:
    """Move a column's top card to an empty column."""

    source: int
    target: int

    def __str__(self) -> str:
        return f"m{self.source + 1}{self.target + 1}"


@dataclass(frozen=True, slots=True)
class Deal:
    """Deal one card on each column."""

    def __str__(self) -> str:
        return "d"


@dataclass(frozen=True, slots=True)
class Undo:
    """Take back the last action that still stands."""

    def __str__(self) -> str:
        return "u"


Action = Discard | Move | Deal | Undo

DEAL = Deal()
UNDO = Undo()
