from collections.abc import Sequence
from typing import Any

from django import template

from game.coach.decisions import Share
from game.engine import parse_card

register = template.Library()

Columns = Sequence[Sequence[str]]


@register.inclusion_tag("coach/tableau.html")
def tableau(columns: Columns, before: Columns = ()) -> dict[str, Any]:
    """A small table of cards. Those in another column than they were ``before`` are marked."""
    was_in = {code: index for index, column in enumerate(before) for code in column}
    names = [[parse_card(code).name for code in column] for column in columns]
    return {
        "columns": [
            [
                (f"{code[0]} {name.split()[-1]}", was_in.get(code, index) != index)
                for code, name in zip(column, names[index], strict=True)
            ]
            for index, column in enumerate(columns)
        ],
        "description": " ".join(
            f"Column {number}: {', '.join(column) or 'empty'}."
            for number, column in enumerate(names, 1)
        ),
    }


@register.filter
def players_in(shares: Sequence[Share]) -> int:
    return sum(share.players for share in shares)
