"""The rules as lookup tables, made by the engine, from which the table page forecasts moves."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from game.engine import ALL_CARDS, RULE_SETS, SUITS, Move, Position


@cache
def rule_tables(rule_set: str) -> dict[str, Any]:
    """Which card takes which, and which may move, for the cards in the order of ``ALL_CARDS``."""
    legal_actions = RULE_SETS[rule_set].legal_actions
    alone = (Position(((card,), (), (), ()), ()) for card in ALL_CARDS)
    return {
        "suits": SUITS,
        "ranks": "".join(str(card)[0] for card in ALL_CARDS[:13]),
        "takes": [_bits(map(card.beats, ALL_CARDS)) for card in ALL_CARDS],
        "moves": _bits(Move(0, 1) in legal_actions(position) for position in alone),
    }


def _bits(truths: Iterable[bool]) -> str:
    return "".join("01"[truth] for truth in truths)
