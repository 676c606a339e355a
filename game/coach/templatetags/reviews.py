from collections.abc import Sequence
from itertools import starmap
from typing import Any

from django import template
from django.utils.translation import gettext as _

from game.coach.decisions import Share
from game.common.card_names import card_name
from game.engine import parse_card

register = template.Library()

Columns = Sequence[Sequence[str]]


@register.inclusion_tag("coach/tableau.html")
def tableau(columns: Columns, before: Columns = ()) -> dict[str, Any]:
    """A small table of cards. Those in another column than they were ``before`` are marked."""
    was_in = {code: index for index, column in enumerate(before) for code in column}
    return {
        "columns": [
            [(as_picture(code), was_in.get(code, index) != index) for code in column]
            for index, column in enumerate(columns)
        ],
        "description": " ".join(starmap(_describe, enumerate(columns, 1))),
    }


@register.filter
def as_picture(code: str) -> str:
    """What pictures.js reads, like "K hearts"."""
    return f"{code[0]} {parse_card(code).name.split()[-1]}"


def _describe(number: int, column: Sequence[str]) -> str:
    if not column:
        return _("Column %(column)s: empty.") % {"column": number}
    names = ", ".join(card_name(parse_card(code)) for code in column)
    return _("Column %(column)s: %(names)s.") % {"column": number, "names": names}


@register.filter
def players_in(shares: Sequence[Share]) -> int:
    return sum(share.players for share in shares)
