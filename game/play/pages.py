"""What the table's template needs, wherever a game is shown."""

from typing import Any

from game.engine import RULE_SETS
from game.play._rule_tables import rule_tables
from game.play.models import Game


def table_context(game: Game) -> dict[str, Any]:
    return {"game": game, "rule_tables": rule_tables(RULE_SETS[game.rules])}
