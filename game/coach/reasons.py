"""Why the expert ends a round as it does, in a sentence that a player can check on the table.

The expert is a network, and gives only ratings. These are the plainest differences between the two
tables, tried in order of how much they usually matter.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from game.analysis import AS_GOOD, Round
from game.engine import ACE, Action, Card, Discard, Move, Position, Rules


def why(played: Round, plan: Sequence[Action], best: Position, rules: Rules) -> str:
    yours = played.end
    if sorted(yours.columns) == sorted(best.columns):
        return f"You chose as the expert would{_merit(played.opening, plan, best, rules)}."
    if played.kept >= AS_GOOD:
        return "The expert would play otherwise, but rates the two much alike."
    if rules.is_won(best):
        return "The game could have been won in this round."
    if not yours.stock:
        return f"The expert’s way leaves {best.on_table} cards, and yours left {yours.on_table}."
    return _difference(yours, best, rules)


def _merit(opening: Position, plan: Sequence[Action], best: Position, rules: Rules) -> str:
    if rules.is_won(best):
        return ", and won"
    if freed := _buried_under_aces(opening) - _buried_under_aces(best):
        return f", and got an ace off {_named(freed)}"
    moves = [index for index, action in enumerate(plan) if isinstance(action, Move)]
    if moves and (count := sum(isinstance(each, Discard) for each in plan[moves[0] :])):
        return f", and moving a card led to {'a discard' if count == 1 else f'{count} discards'}"
    return ""


def _difference(yours: Position, best: Position, rules: Rules) -> str:
    if overlooked := _discardable(yours, rules) - _cards(best):
        return f"You could have discarded {_named(overlooked)} before dealing."
    if trapped := _buried_under_aces(yours) - _buried_under_aces(best):
        ace, it = ("an ace", "it") if len(trapped) == 1 else ("aces", "one")
        return f"You left {ace} on {_named(trapped)}, and only an empty column can get {it} off."
    if extra := _cards(yours) - _cards(best):
        return f"The expert’s way gets rid of {_named(extra)}, which you still had to clear."
    kept = _cards(best) - _cards(yours)
    if takers := [card for card in kept & _discardable(best, rules) if _has_prey(card, best)]:
        return f"The expert keeps the {max(takers).name} for now, to take a lower card with it."
    if _gaps(best) > _gaps(yours):
        return "The expert leaves a column empty, so that the card dealt there covers nothing."
    if kept:
        return f"You cleared {_named(kept)}, but the expert finds its own table easier to unpick."
    if _gaps(yours) > _gaps(best):
        return "The deal fills an empty column anyway, so using it first unburies a card for free."
    return _for_moving(yours, best)


def _discardable(position: Position, rules: Rules) -> set[Card]:
    discards = (each for each in rules.legal_actions(position) if isinstance(each, Discard))
    return {position.columns[each.column][-1] for each in discards}


def _has_prey(card: Card, position: Position) -> bool:
    return any(map(card.beats, _cards(position).union(position.stock)))


def _for_moving(yours: Position, best: Position) -> str:
    """Both tables hold the same cards, so they differ in which were moved."""
    moved = _bottoms(best) - _bottoms(yours)
    card = max(moved, key=lambda each: (_covering(each, yours)[0], each), default=None)
    if card is None:
        return "The expert rates its own arrangement of the same cards higher."
    under = _covering(card, yours)[1]
    takers = sum(each.beats(card) for each in yours.stock)
    if under and not takers:
        return f"No card to come can take the {card.name}, so it blocks the {under.name}."
    if under:
        some = "1 card" if takers == 1 else f"{takers} cards"
        return (
            f"The {card.name} still covers the {under.name}, with {some} to come that can take it,"
            " and the expert finds that the harder pair to clear."
        )
    return f"The expert rates the table higher with the {card.name} in a column of its own."


def _covering(card: Card, position: Position) -> tuple[int, Card | None]:
    """How many cards lie under ``card``, and the uppermost of them."""
    column = next(each for each in position.columns if card in each)
    depth = column.index(card)
    return depth, column[depth - 1] if depth else None


def _cards(position: Position) -> set[Card]:
    return {card for column in position.columns for card in column}


def _bottoms(position: Position) -> set[Card]:
    return {column[0] for column in position.columns if column}


def _gaps(position: Position) -> int:
    return position.columns.count(())


def _buried_under_aces(position: Position) -> set[Card]:
    """The cards that have an ace right on them."""
    pairs = (pair for column in position.columns for pair in pairwise(column))
    return {under for under, over in pairs if over.rank == ACE}


def _named(cards: Iterable[Card]) -> str:
    first, *rest = sorted(cards, reverse=True)
    if len(rest) > 1:
        return f"the {first.name} and {len(rest)} more cards"
    return " and ".join(f"the {card.name}" for card in (first, *rest))
