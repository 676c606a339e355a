"""What the table's template needs: the game, and the rules as lookup tables."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from game.engine import ALL_CARDS, RULE_SETS, SUITS, Move, Position, Rules
from game.play.models import Game


def table_context(game: Game) -> dict[str, Any]:
    return {"game": game, "rule_tables": rule_tables(RULE_SETS[game.rules])}


@cache
def rule_tables(rules: Rules) -> dict[str, Any]:
    """Which card takes which, and which may move, for the cards in the order of ``ALL_CARDS``."""
    alone = (Position(((card,), (), (), ()), ()) for card in ALL_CARDS)
    return {
        "suits": SUITS,
        "ranks": "".join(str(card)[0] for card in ALL_CARDS[:13]),
        "takes": [_bits(map(card.beats, ALL_CARDS)) for card in ALL_CARDS],
        "moves": _bits(Move(0, 1) in rules.legal_actions(position) for position in alone),
    }


def _bits(truths: Iterable[bool]) -> str:
    return "".join("01"[truth] for truth in truths)
