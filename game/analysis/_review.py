"""Where a game turned, and whether its player could have known."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from itertools import accumulate

from game.analysis._solving import Solver
from game.bot import Expert, View
from game.engine import DEAL, Action, History, Position, Rules
from game.solver import Budget

#: A choice rated at this share of the expert's or more is within the network's error.
AS_GOOD = 0.95


class Verdict(StrEnum):
    """It rests on what the player could see, never on how the stock happened to lie."""

    #: The expert would have played otherwise, and rates its choice clearly higher.
    MISTAKE = "mistake"
    #: Bad luck: the expert would have done the same.
    SAME = "same"
    #: Bad luck: the expert would have played otherwise, but sees little between the two.
    TOSS_UP = "toss-up"
    #: The best score was still in reach when the game stopped.
    STOPPED = "stopped"


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """The first action that put the deal's best score out of reach."""

    #: How many actions came before it.
    step: int
    #: The opening table is round 1, and each deal starts the next.
    round: int
    verdict: Verdict
    #: What the expert would have played from there, to the end of the round.
    expert_plan: tuple[Action, ...]
    #: Whether the best score is still in reach after that.
    expert_keeps_best: bool
    #: From there to the best score.
    better_line: tuple[Action, ...]


@dataclass(frozen=True, slots=True)
class Analysis:
    """Its lines are as a player sends them, without the discards of auto-finish."""

    cards_left: int
    expert_cards_left: int
    line: tuple[Action, ...]
    #: The fewest cards that could still be left, at the start and after each action.
    reachable: tuple[int, ...]
    #: None if the player left as few cards as anyone could.
    turning_point: TurningPoint | None
    #: The steps after the turning point whose action cost more cards, and was a mistake.
    later_mistakes: tuple[int, ...]

    @property
    def best(self) -> int:
        return self.reachable[0]


def analyse(
    start: Position,
    rules: Rules,
    line: Iterable[Action],
    budget: Budget | None = None,
    *,
    best: int | None = None,
) -> Analysis:
    """Review a line that has no undos. Past ``budget``, this raises ``NotProvedError``.

    If the fewest cards that ``start`` can leave has been proved, give it as ``best`` to save time.
    """
    opening = History.start(start, rules)
    actions = opening.until_ending(line)
    histories = list(accumulate(actions, History.play, initial=opening))
    solver = Solver(rules, budget)

    def fewest_after(step: int) -> int:
        return best if best and not step else solver.fewest(histories[step].position)

    reachable = _rising(len(histories), fewest_after)

    cards_left, turning_point = histories[-1].cards_left, None
    if cards_left > reachable[0]:
        step = reachable.count(reachable[0]) - 1
        turning_point = _turning_point(histories[step], actions, step, reachable[0], solver)
    later_mistakes = tuple(
        step
        for step, action in enumerate(actions)
        if reachable[0] < reachable[step] < reachable[step + 1]
        and _verdict(histories[step].position, rules, action) is Verdict.MISTAKE
    )
    return Analysis(
        cards_left,
        Expert().play(start, rules).cards_left,
        tuple(actions),
        tuple(reachable),
        turning_point,
        later_mistakes,
    )


def _rising(count: int, value_at: Callable[[int], int]) -> list[int]:
    """Every value of a sequence that never falls, computing none between two that are equal."""

    def between(first: int, low: int, last: int, high: int) -> list[int]:
        if low == high or last - first <= 1:
            return [low] * (last - first)
        middle = (first + last) // 2
        value = value_at(middle)
        return between(first, low, middle, value) + between(middle, value, last, high)

    final = value_at(count - 1)
    return [*between(0, value_at(0), count - 1, final), final]


def _turning_point(
    before: History, line: list[Action], step: int, best: int, solver: Solver
) -> TurningPoint:
    position, rules = before.position, before.rules
    plan = Expert().plan(View.of(position, rules))
    after_plan = reduce(rules.apply, plan, position)
    keeps_best = solver.fewest(after_plan) == best
    # A line that starts as fair play would is the easier one to learn from.
    better = plan + solver.solve(after_plan)[1] if keeps_best else solver.solve(position)[1]
    return TurningPoint(
        step,
        1 + line[:step].count(DEAL),
        _verdict(position, rules, line[step]) if step < len(line) else Verdict.STOPPED,
        tuple(before.until_ending(plan)),
        keeps_best,
        tuple(before.until_ending(better)),
    )


def _verdict(position: Position, rules: Rules, action: Action) -> Verdict:
    # Each choice is judged by the best table that it lets the round end with.
    experts = _round_end(position, rules)
    players = position if action == DEAL else _round_end(rules.apply(position, action), rules)
    if players == experts or action == Expert().plan(View.of(position, rules))[0]:
        return Verdict.SAME
    theirs, ours = (Expert().worth_of_dealing(View.of(each, rules)) for each in (players, experts))
    # Once the stock is dealt, the expert's ratings are exact, so any gap is a mistake.
    return Verdict.TOSS_UP if position.stock and theirs >= AS_GOOD * ours else Verdict.MISTAKE


def _round_end(position: Position, rules: Rules) -> Position:
    plan = Expert().plan(View.of(position, rules))
    return reduce(rules.apply, (action for action in plan if action != DEAL), position)
