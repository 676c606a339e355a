"""The expert's next action, with a reason that a player can check on the table."""

from dataclasses import dataclass

from game.bot._fair import Expert, View
from game.engine import ACE, Action, Card, Discard, Move, Phrase, Position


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
    if len(view.columns[column]) == 1:
        return Phrase("%(subject)s is higher, and that empties a column.", subject=winner)
    return Phrase("%(subject)s is higher.", subject=winner)


def _why_move(view: View, source: int, later: tuple[Action, ...]) -> str:
    uncovered, card = view.columns[source][-2:]
    if any(top.beats(uncovered) for top in _tops(view)):
        # Translators: In a hint, "it" is the move that is advised. To go is to be discarded.
        return Phrase("It uncovers %(card)s, which can then go.", card=uncovered)
    if losers := [top for top in _tops(view) if uncovered.beats(top)]:
        # Translators: A card takes a lower one of its suit: it lets that one be discarded.
        return Phrase(
            "It uncovers %(card)s, which takes %(other)s.", card=uncovered, other=max(losers)
        )
    if any(isinstance(action, Discard) for action in later):
        return Phrase("It uncovers %(card)s, on the way to another discard.", card=uncovered)
    if card.rank == ACE:
        return Phrase("An ace never goes, so it is best with nothing beneath it.")
    if not any(other.rank != ACE and other.beats(card) for other in view.unseen):
        return Phrase("Few cards to come can take it, so it would block its column.")
    if len({move.source for move in _useful_moves(view)}) == 1:
        return Phrase(
            "The deal would fill that column anyway, and this unburies %(card)s.", card=uncovered
        )
    return Phrase("It unburies %(card)s, and no other move has better odds.", card=uncovered)


def _why_deal(view: View) -> str:
    tops = _tops(view)
    if kept := [card for card in tops if any(top.beats(card) for top in tops)]:
        in_play = view.unseen.union(*view.columns)
        if any(kept[0].beats(card) for card in in_play):
            return Phrase(
                "%(subject)s could go, but it may take a lower card later.", subject=kept[0]
            )
        return Phrase(
            "%(subject)s could go, but the odds are a little better with it there.", subject=kept[0]
        )
    if _useful_moves(view):
        return Phrase("Nothing can be discarded, and moving a card would do no better.")
    return Phrase("Nothing can be discarded.")
