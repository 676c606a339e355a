"""The expert's next action, with a reason that a player can check on the table."""

from dataclasses import dataclass

from game.bot._fair import Expert, View
from game.engine import ACE, Action, Card, Discard, Move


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
    return "Of the cards that can move, it leaves the best chances for the deals to come."


def _why_deal(view: View) -> str:
    tops = _tops(view)
    if kept := [card for card in tops if any(top.beats(card) for top in tops)]:
        return f"The {kept[0].name} could go, but it may take a lower card later."
    if len(tops) < len(view.columns):
        return "Nothing can be discarded, and moving a card would do no better."
    return "Nothing can be discarded."
