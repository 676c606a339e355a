"""Tags for pages that show cards."""

from datetime import date, timedelta
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import pgettext_lazy

from game.bot import BANDS
from game.deals import calendar
from game.engine import parse_card
from game.play.models import Game
from game.play.rule_tables import rule_tables

register = template.Library()
register.filter("rule_tables", rule_tables)

_NOTES = {
    # Translators: One short word under a card, or an empty column, in a picture of the table.
    "Stays": pgettext_lazy("note on a card", "Stays"),
    "Goes": pgettext_lazy("note on a card", "Goes"),
    "Move": pgettext_lazy("note on a card", "Move"),
    "Here": pgettext_lazy("note on a card", "Here"),
    "This": pgettext_lazy("note on a card", "This"),
    "Anchor": pgettext_lazy("note on a card", "Anchor"),
    "Keep": pgettext_lazy("note on a card", "Keep"),
}


@register.inclusion_tag("play/new_deal.html")
def new_deal_after(day: date) -> dict[str, int]:
    return {"in_ms": (calendar.ends_at(day) - timezone.now()) // timedelta(milliseconds=1)}


@register.inclusion_tag("play/picture.html")
def picture(columns: str, description: str) -> dict[str, Any]:
    """Columns in notation, where a card or a gap may carry a note: "4S 9D=Move / -=Here".

    The notes in ``_NOTES`` are translated here. The caller translates the description.
    """

    def drawn(word: str) -> tuple[str, str]:
        code, _, note = word.partition("=")
        note = str(_NOTES.get(note, note))
        return "" if code == "-" else f"{code[0]} {parse_card(code).name.split()[-1]}", note

    piles = [[drawn(word) for word in column.split()] for column in columns.split("/")]
    return {"columns": piles, "description": description}


@register.filter
def score_to_beat(game: Game) -> SafeString:
    """Like "a win in 2:07.4", to put into a sentence."""
    return SafeString(render_to_string("play/to_beat.html", {"game": game}).strip())


@register.filter
def pips(level: str) -> str:
    """A measured level as one to three dots."""
    levels = list(map(str, BANDS))
    return ("●" * (levels.index(level) + 1)).ljust(len(levels), "○") if level in levels else ""
