"""Tags for pages that show a puzzle."""

from typing import Any

from django import template

from game.common.card_names import card_name
from game.engine import COLUMNS, parse_position

register = template.Library()


@register.inclusion_tag("puzzles/coming.html")
def coming(position: str) -> dict[str, Any]:
    """The stock, face up: a row for each deal."""
    stock = parse_position(position).stock
    deals = [stock[first : first + COLUMNS] for first in range(0, len(stock), COLUMNS)]
    return {"deals": [(map(str, cards), ", ".join(map(card_name, cards))) for cards in deals]}


@register.filter
def columns_of(position: str) -> list[list[str]]:
    return [list(map(str, column)) for column in parse_position(position).columns]
