"""Why the expert ends a round as it does, in a sentence that a player can check on the table.

The expert is a network, and gives only ratings. These are the plainest differences between the two
tables, tried in order of how much they usually matter.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.analysis import AS_GOOD, Round
from game.common.card_names import card_as_object
from game.common.phrases import clause, sentence
from game.engine import ACE, Action, Card, Discard, Move, Position, Rules


def why(played: Round, plan: Sequence[Action], best: Position, rules: Rules) -> str:
    yours = played.end
    if sorted(yours.columns) == sorted(best.columns):
        return _praise(played.opening, plan, best, rules)
    if played.kept >= AS_GOOD:
        return _("The expert would play otherwise, but rates the two much alike.")
    if rules.is_won(best):
        return _("The game could have been won in this round.")
    if not yours.stock:
        text = _("The expert’s way leaves %(best)s cards, and yours left %(yours)s.")
        return sentence(text, best=best.on_table, yours=yours.on_table)
    return _difference(yours, best, rules)


def _praise(opening: Position, plan: Sequence[Action], best: Position, rules: Rules) -> str:
    if rules.is_won(best):
        return _("You chose as the expert would, and won.")
    if freed := _buried_under_aces(opening) - _buried_under_aces(best):
        text = _("You chose as the expert would, and got an ace off %(cards)s.")
        return sentence(text, cards=_named(freed))
    moves = [index for index, action in enumerate(plan) if isinstance(action, Move)]
    if moves and (count := sum(isinstance(each, Discard) for each in plan[moves[0] :])):
        return ngettext(
            "You chose as the expert would, and moving a card led to a discard.",
            "You chose as the expert would, and moving a card led to %(count)s discards.",
            count,
        ) % {"count": count}
    return _("You chose as the expert would.")


def _difference(yours: Position, best: Position, rules: Rules) -> str:
    if overlooked := _discardable(yours, rules) - _cards(best):
        text = _("You could have discarded %(cards)s before dealing.")
        return sentence(text, cards=_named(overlooked))
    if trapped := _buried_under_aces(yours) - _buried_under_aces(best):
        text = ngettext(
            "You left an ace on %(cards)s, and only an empty column can get it off.",
            "You left aces on %(cards)s, and only an empty column can get one off.",
            len(trapped),
        )
        return sentence(text, cards=_named(trapped))
    if extra := _cards(yours) - _cards(best):
        text = _("The expert’s way gets rid of %(cards)s, which you still had to clear.")
        return sentence(text, cards=_named(extra))
    kept = _cards(best) - _cards(yours)
    if takers := [card for card in kept & _discardable(best, rules) if _has_prey(card, best)]:
        text = _("The expert keeps %(card)s for now, to take a lower card with it.")
        return sentence(text, card=max(takers))
    if _gaps(best) > _gaps(yours):
        return _("The expert leaves a column empty, so that the card dealt there covers nothing.")
    if kept:
        text = _("You cleared %(cards)s, but the expert finds its own table easier to unpick.")
        return sentence(text, cards=_named(kept))
    if _gaps(yours) > _gaps(best):
        return _(
            "The deal fills an empty column anyway, so using it first unburies a card for free."
        )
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
        return _("The expert rates its own arrangement of the same cards higher.")
    under = _covering(card, yours)[1]
    takers = sum(each.beats(card) for each in yours.stock)
    if under and not takers:
        text = _("No card to come can take %(card)s, so it blocks %(other)s.")
        return sentence(text, card=card, other=under)
    if under:
        text = ngettext(
            "%(subject)s still covers %(other)s, with %(count)s card to come that can take it,"
            " and the expert finds that the harder pair to clear.",
            "%(subject)s still covers %(other)s, with %(count)s cards to come that can take it,"
            " and the expert finds that the harder pair to clear.",
            takers,
        )
        return sentence(text, subject=card, other=under, count=takers)
    text = _("The expert rates the table higher with %(card)s in a column of its own.")
    return sentence(text, card=card)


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
        return clause(_("%(card)s and %(number)s more cards"), card=first, number=len(rest))
    if rest:
        return clause(_("%(card)s and %(other)s"), card=first, other=rest[0])
    return card_as_object(first)
