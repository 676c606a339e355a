"""The admin's history of days. Moderators read it, so it never holds a seed or a deck."""

from collections.abc import Sequence

from django.contrib.admin.models import CHANGE, LogEntry

from game.deals.models import Day
from game.players.bots import ensure_bot
from game.players.models import Player


def record(by: Player | None, days: Sequence[Day], summary: str, flag: int = CHANGE) -> None:
    """Add a history entry to each day. With no ``by``, it is put down to a player named System."""
    if days:
        LogEntry.objects.log_actions((by or ensure_bot("system")).pk, days, flag, summary)
