"""A review in words."""

from collections.abc import Sequence
from itertools import accumulate, groupby

from game.analysis import TurningPoint, Verdict
from game.engine import Action, Discard, History, Move, Position, Rules, Undo

_MOST_PHRASES = 3
#: The key is the verdict, and whether the expert's choice keeps the best score in reach.
_OUTCOMES = {
    (Verdict.MISTAKE, True): "That has better odds, and it keeps the best score in reach.",
    (Verdict.MISTAKE, False): "That has better odds, though here it too misses the best score.",
    (Verdict.TOSS_UP, True): "It rates the two alike, but by luck its way keeps the best score.",
    (Verdict.TOSS_UP, False): "It rates the two alike, and both miss the best score.",
}


def describe(action: Action, position: Position, past: bool = True) -> str:
    """Like "moved the king of spades to column 2", or "move the…" unless ``past``."""
    discard, move, deal = ("discarded", "moved", "dealt") if past else ("discard", "move", "deal")
    match action:
        case Discard(column):
            return f"{discard} the {position.columns[column][-1].name}"
        case Move(source, target):
            return f"{move} the {position.columns[source][-1].name} to column {target + 1}"
        case Undo():
            return "undid" if past else "undo"
    return deal


def explain(turn: TurningPoint, before: History, played: Action | None) -> str:
    """What the player did at the turning point, and what the expert would have done."""
    if played is None:
        return "The game was closed before its end."
    you = f"At that point you {describe(played, before.position)}."
    if turn.verdict is Verdict.SAME:
        return f"{you} The expert, seeing what you saw, would have done the same."
    instead = _describe_plan(turn.expert_plan, before.position, before.rules)
    outcome = _OUTCOMES[turn.verdict, turn.expert_keeps_best]
    return f"{you} The expert, seeing what you saw, would have {instead}. {outcome}"


def describe_round(actions: Sequence[Action], opening: Position, rules: Rules) -> str:
    """Which cards were moved, and how many were discarded."""
    steps = zip(actions, accumulate(actions, rules.apply, initial=opening), strict=False)
    moved = [
        f"the {before.columns[action.source][-1].name}"
        for action, before in steps
        if isinstance(action, Move)
    ]
    discards = len(actions) - len(moved)
    if len(moved) > _MOST_PHRASES + 1:
        moved[_MOST_PHRASES:] = [f"{len(moved) - _MOST_PHRASES} more"]
    made = {0: "No discard", 1: "1 discard"}.get(discards, f"{discards} discards")
    return f"Moved {', then '.join(moved) or 'nothing'}. {made}."


def _describe_plan(plan: Sequence[Action], position: Position, rules: Rules) -> str:
    """The start of a plan, with each run of discards as one phrase."""
    steps = zip(plan, accumulate(plan, rules.apply, initial=position), strict=False)
    phrases = []
    for is_discard, group in groupby(steps, lambda step: isinstance(step[0], Discard)):
        run = [describe(*step) for step in group]
        phrases += [f"made {len(run)} discards"] if is_discard and len(run) > 1 else run
    *earlier, last = phrases[:_MOST_PHRASES]
    return f"{', '.join(earlier)} and then {last}" if earlier else last
