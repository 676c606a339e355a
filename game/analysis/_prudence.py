"""How much of its chance of a win a line kept, judged without seeing the stock."""

from collections.abc import Iterable
from itertools import accumulate

from game.analysis._accuracy import Judgement, judge_play, share_kept
from game.engine import Action, History, Position, Rules

#: A win that scores below this is flagged. docs/performance.md says how many are.
LEAST_PRUDENCE = 0.1


def prudence(start: Position, rules: Rules, line: Iterable[Action]) -> float:
    """From 1, for a line whose every round ends as well as the expert's would, down to 0.

    It is accuracy, but only of the rounds that end in a deal. A line that wins although it is
    near 0 either had great luck or knew the stock.
    """
    opening = History.start(start, rules)
    return prudence_of(judge_play(accumulate(line, History.play, initial=opening)))


def prudence_of(judgement: Judgement) -> float:
    return share_kept([each for each in judgement.rounds if each.opening.stock])
