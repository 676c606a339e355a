"""How well a game was played, judged only on the cards that its player had seen.

Each round is judged once, when the player first deals cards that are new to them. The last is
judged at the first ending. So undoing before a deal is free, and going back after one mends
nothing.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from game.bot import Expert, Stakes, View, stakes_of
from game.engine import COLUMNS, DEAL, Action, History, Position, Rules, Status

_DECK = 52


@dataclass(frozen=True, slots=True)
class Round:
    opening: Position
    #: The game and the table as they stood when it was judged.
    history: History
    end: Position
    stakes: Stakes
    #: The expert's rating of that end, over its rating of its own choice. At most 1.
    kept: float

    @property
    def number(self) -> int:
        return (_DECK - len(self.opening.stock)) // COLUMNS

    @property
    def actions(self) -> list[Action]:
        """Those that led from its opening to its end."""
        line = self.history.line()
        return line[len(line) - line[::-1].index(DEAL) :] if DEAL in line else line


@dataclass(frozen=True, slots=True)
class Judgement:
    rounds: tuple[Round, ...]
    #: The share of their chances that the player kept, from 0 to 100. None if they gave up early.
    accuracy: int | None


def accuracy(start: Position, rules: Rules, moves: Iterable[Action]) -> int | None:
    """The accuracy of a game, given every action as it was played, undos included."""
    opening = History.start(start, rules)
    return judge_play(accumulate(moves, History.play, initial=opening)).accuracy


def judge_play(histories: Iterable[History]) -> Judgement:
    """``histories`` is a game at its start, and after each action. Only one ending is read."""
    steps = iter(histories)
    latest = next(steps)
    undealt = len(latest.position.stock)
    openings, rounds = {undealt: latest.position}, []
    while latest.status is Status.PLAYING and (history := next(steps, None)):
        stock = len(history.position.stock)
        if stock < len(latest.position.stock):
            openings[stock] = _after_deal(latest)
        if stock < undealt:
            rounds.append(_judged(openings[undealt], latest))
            undealt = stock
        latest = history

    stock = len(latest.position.stock)
    if stock and latest.status is not Status.WON:
        return Judgement(tuple(rounds), None)
    if stock == undealt:  # or else they went back, to a round that has been judged
        rounds.append(_judged(openings[stock], latest))
    return Judgement(tuple(rounds), round(100 * share_kept(rounds)))


def share_kept(rounds: Sequence[Round]) -> float:
    return math.prod(each.kept for each in rounds)


def _after_deal(before: History) -> Position:
    """Not the next history's position, from which auto-finish may have taken cards."""
    return before.rules.apply(before.position, DEAL)


def _judged(opening: Position, end: History) -> Round:
    return Round(opening, end, end.position, *_rated(opening, end.position, end.rules))


@lru_cache(maxsize=1024)  # a daily's players meet the same few tables
def _rated(opening: Position, end: Position, rules: Rules) -> tuple[Stakes, float]:
    stakes = stakes_of(View.of(opening, rules))
    worth = Expert().worth_of_dealing(View.of(end, rules))
    return stakes, min(1.0, worth / stakes.best) if stakes.best > 0 else 1.0
