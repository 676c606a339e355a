"""A review in words."""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate, groupby

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from game.analysis import TurningPoint, Verdict
from game.common.card_names import card_as_object
from game.common.phrases import clause, sentence
from game.engine import Action, Deal, Discard, History, Move, Position, Rules, Undo

_MOST_PHRASES = 3
#: The key is the verdict, and whether the expert's choice keeps the best score in reach.
_OUTCOMES = {
    (Verdict.MISTAKE, True): gettext_lazy(
        "That has better odds, and it keeps the best score in reach."
    ),
    (Verdict.MISTAKE, False): gettext_lazy(
        "That has better odds, though here it too misses the best score."
    ),
    # Translators: "It" is the expert bot, and "the two" are its choice and the player's.
    (Verdict.TOSS_UP, True): gettext_lazy(
        "It rates the two alike, but by luck its way keeps the best score."
    ),
    (Verdict.TOSS_UP, False): gettext_lazy("It rates the two alike, and both miss the best score."),
}


def describe(action: Action, position: Position) -> str:
    """Like "move the king of spades to column 2"."""
    match action:
        case Discard():
            # Translators: It follows "Next:" in a replay.
            text = pgettext("next action", "discard %(card)s")
        case Move():
            text = pgettext("next action", "move %(card)s to column %(column)s")
        case Undo():
            text = pgettext("next action", "undo")
        case Deal():
            text = pgettext("next action", "deal")
    return clause(text, **_values(action, position))


def explain(turn: TurningPoint, before: History, played: Action | None) -> str:
    """What the player did at the turning point, and what the expert would have done."""
    if played is None:
        return _("The game was closed before its end.")
    you = _what_you_did(played, before.position)
    if turn.verdict is Verdict.SAME:
        same = _("The expert, seeing what you saw, would have done the same.")
        return f"{you} {same}"
    plan = _describe_plan(turn.expert_plan, before.position, before.rules)
    # Translators: The plan is up to three of the messages whose context is "would have".
    instead = sentence(_("The expert, seeing what you saw, would have %(plan)s."), plan=plan)
    return f"{you} {instead} {_OUTCOMES[turn.verdict, turn.expert_keeps_best]}"


def describe_round(actions: Sequence[Action], opening: Position, rules: Rules) -> str:
    """Which cards were moved, and how many were discarded."""
    steps = zip(actions, accumulate(actions, rules.apply, initial=opening), strict=False)
    moved = [
        card_as_object(before.columns[action.source][-1])
        for action, before in steps
        if isinstance(action, Move)
    ]
    discards = len(actions) - len(moved)
    made = ngettext("%(count)s discard.", "%(count)s discards.", discards) % {"count": discards}
    return " ".join([_what_moved(moved), made if discards else _("No discard.")])


def _what_moved(names: list[str]) -> str:
    if not names:
        return _("Moved nothing.")
    if len(names) > _MOST_PHRASES + 1:
        # Translators: It ends a list of cards that were moved. The number is at least 2.
        more = pgettext("cards moved", "%(number)s more") % {"number": len(names) - _MOST_PHRASES}
        names = [*names[:_MOST_PHRASES], more]
    then = pgettext("cards moved", "%(cards)s, then %(card)s")
    cards = reduce(lambda earlier, name: clause(then, cards=earlier, card=name), names)
    return sentence(_("Moved %(cards)s."), cards=cards)


def _what_you_did(action: Action, position: Position) -> str:
    if isinstance(action, Discard):
        text = _("At that point you discarded %(card)s.")
    elif isinstance(action, Move):
        text = _("At that point you moved %(card)s to column %(column)s.")
    else:
        text = _("At that point you dealt.")
    return sentence(text, **_values(action, position))


def _describe_plan(plan: Sequence[Action], position: Position, rules: Rules) -> str:
    """The start of a plan, with each run of discards as one phrase."""
    steps = zip(plan, accumulate(plan, rules.apply, initial=position), strict=False)
    phrases = []
    for is_discard, group in groupby(steps, lambda step: isinstance(step[0], Discard)):
        run = [_would_have(*step) for step in group]
        if is_discard and len(run) > 1:
            run = [pgettext("would have", "made %(number)s discards") % {"number": len(run)}]
        phrases += run
    *earlier, last = phrases[:_MOST_PHRASES]
    if not earlier:
        return last
    both = pgettext("would have", "%(earlier)s and then %(last)s")
    return clause(both, earlier=", ".join(earlier), last=last)


def _would_have(action: Action, position: Position) -> str:
    if isinstance(action, Discard):
        # Translators: A past participle, to follow "The expert would have".
        text = pgettext("would have", "discarded %(card)s")
    elif isinstance(action, Move):
        text = pgettext("would have", "moved %(card)s to column %(column)s")
    else:
        text = pgettext("would have", "dealt")
    return clause(text, **_values(action, position))


def _values(action: Action, position: Position) -> dict[str, object]:
    match action:
        case Discard(column):
            return {"card": position.columns[column][-1]}
        case Move(source, target):
            return {"card": position.columns[source][-1], "column": target + 1}
    return {}
