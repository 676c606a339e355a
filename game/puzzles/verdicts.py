"""Judging an attempt's latest action, and finding the right ones. Neither uses the database."""

from enum import StrEnum
from functools import reduce

from game.analysis import LineFinder, can_win, is_sound
from game.bot import Expert, View
from game.engine import DEAL, Action, History, Position, Status


class Verdict(StrEnum):
    SOLVED = "solved"
    MISSED = "missed"


def verdict_with_sight(history: History) -> Verdict | None:
    """With the stock face up, whatever keeps the win is right. None means "so far, so good"."""
    if history.status is Status.WON:
        return Verdict.SOLVED
    return None if can_win(history.position, history.rules) else Verdict.MISSED


def verdict_without_sight(opening: Position, history: History) -> Verdict | None:
    """One round, judged on what its player could see. It ends with the deal, or the game."""
    if history.status is Status.WON and DEAL not in history.line():
        return Verdict.SOLVED
    if not (line := history.line()[: len(history.line()) - len(history.auto_finished)]):
        return None
    before = reduce(history.rules.apply, line[:-1], opening)
    if not is_sound(opening, before, line[-1], history.rules):
        return Verdict.MISSED
    return Verdict.SOLVED if line[-1] == DEAL or history.status is not Status.PLAYING else None


def solution(history: History, with_sight: bool) -> list[Action]:
    """From a position that has no verdict, the actions that a player would send to solve it."""
    position, rules = history.position, history.rules
    line = (
        LineFinder(rules).simplest(position)
        if with_sight
        else Expert().plan(View.of(position, rules))
    )
    return history.until_ending(line or ())
