"""The names of the server's own bots. Feeds give them in English, with the kind and the number."""

from django.utils.translation import gettext

from game.races.models import BOTS


def name_shown(name: str, kind: str | None, number: int | None = None) -> str:
    """A bot of the server's in the active language. Any other player's name is their own."""
    return numbered(gettext(BOTS[kind]), number) if kind else name


def numbered(name: str, number: int | None) -> str:
    """A second bot of the same kind gets a number."""
    return f"{name} {number}" if number and number > 1 else name
