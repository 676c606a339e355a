"""The expert's next action, with a reason that a player can check on the table."""

from dataclasses import dataclass

from game.bot._fair import Expert, View
from game.engine import ACE, Action, Card, Discard, Move, Position


@dataclass(frozen=True, slots=True)
class Hint:
    action: Action
    reason: str


def hint(view: View) -> Hint:
    """Raises ``ValueError`` at an ending, where there is nothing to play."""
    plan = Expert().plan(view)
    match plan[:1]:
        case ():
            raise ValueError("The game is over.")
        case (Discard(column),):
            return Hint(plan[0], _why_discard(view, column))
        case (Move(source),):
            return Hint(plan[0], _why_move(view, source, plan[1:]))
    return Hint(plan[0], _why_deal(view))


def _tops(view: View) -> list[Card]:
    return [column[-1] for column in view.columns if column]


def _useful_moves(view: View) -> list[Move]:
    """The legal moves that uncover a card."""
    actions = view.rules.legal_actions(Position(view.columns, ()))
    moves = [action for action in actions if isinstance(action, Move)]
    return [move for move in moves if len(view.columns[move.source]) > 1]


def _why_discard(view: View, column: int) -> str:
    card = view.columns[column][-1]
    winner = max(top for top in _tops(view) if top.beats(card))
    freed = ", and that empties a column" if len(view.columns[column]) == 1 else ""
    return f"The {winner.name} is higher{freed}."


def _why_move(view: View, source: int, later: tuple[Action, ...]) -> str:
    uncovered, card = view.columns[source][-2:]
    if any(top.beats(uncovered) for top in _tops(view)):
        return f"It uncovers the {uncovered.name}, which can then go."
    if losers := [top for top in _tops(view) if uncovered.beats(top)]:
        return f"It uncovers the {uncovered.name}, which takes the {max(losers).name}."
    if any(isinstance(action, Discard) for action in later):
        return f"It uncovers the {uncovered.name}, on the way to another discard."
    if card.rank == ACE:
        return "An ace never goes, so it is best with nothing beneath it."
    if not any(other.rank != ACE and other.beats(card) for other in view.unseen):
        return "Few cards to come can take it, so it would block its column."
    if len({move.source for move in _useful_moves(view)}) == 1:
        return f"The deal would fill that column anyway, and this unburies the {uncovered.name}."
    return f"It unburies the {uncovered.name}, and no other move has better odds."


def _why_deal(view: View) -> str:
    tops = _tops(view)
    if kept := [card for card in tops if any(top.beats(card) for top in tops)]:
        in_play = view.unseen.union(*view.columns)
        if any(kept[0].beats(card) for card in in_play):
            return f"The {kept[0].name} could go, but it may take a lower card later."
        return f"The {kept[0].name} could go, but the odds are a little better with it there."
    if _useful_moves(view):
        return "Nothing can be discarded, and moving a card would do no better."
    return "Nothing can be discarded."
