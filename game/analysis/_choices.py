"""Judging a round action by action, as accuracy judges it whole: without seeing the stock."""

from game.analysis._review import AS_GOOD
from game.bot import Expert, View, stakes_of
from game.engine import DEAL, Action, Position, Rules


def is_sound(opening: Position, before: Position, action: Action, rules: Rules) -> bool:
    """Whether the round that began at ``opening`` can still end about as well as the expert's."""
    expert, view = Expert(), View.of(before, rules)
    if action == DEAL:
        worth = expert.worth_of_dealing(view)
    else:
        worth = stakes_of(View.of(rules.apply(before, action), rules)).best
    # The expert's own choice always passes, so that a sound action never leads to a dead end.
    return worth >= AS_GOOD * stakes_of(View.of(opening, rules)).best or (
        (action,) == expert.plan(view)[:1]
    )
