"""The admin's history of days. Moderators read it, so it never holds a seed or a deck."""

from collections.abc import Sequence

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType

from game.common.sql import insert, now_as_text
from game.deals.models import Day
from game.players.bots import ensure_bot
from game.players.models import Player

_FIELDS = (
    "action_time",
    "user",
    "content_type",
    "action_flag",
    "change_message",
    "object_id",
    "object_repr",
)


def record(by: Player | None, days: Sequence[Day], summary: str, flag: int = CHANGE) -> None:
    """Add a history entry to each day. With no ``by``, it is put down to a player named System."""
    if days:
        author, kind = by or ensure_bot("system"), ContentType.objects.get_for_model(Day)
        shared = (now_as_text(), author.pk, kind.pk, flag, summary)
        # For an import's thousands of days, the ORM would stall play.
        insert(LogEntry, _FIELDS, [(*shared, str(day.pk), str(day)) for day in days])
