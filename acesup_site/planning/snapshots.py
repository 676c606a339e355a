"""Noticing that days have changed since a page showed them.

A page carries a snapshot of its days in a hidden field named ``seen``, and an action that would
overwrite something compares that with what is stored.
"""

from collections.abc import Collection, Iterable, Mapping
from datetime import date

from django.utils.crypto import salted_hmac

from game.common.refusals import RefusedError
from game.deals.models import Day

DEAL = ("deck", "rules")
CONTENT = (*DEAL, "title")
_FIELDS = (*CONTENT, "void_notice")
_MOST_NAMED = 10


class OutOfDateError(RefusedError):
    def __init__(self, changes: list[str]) -> None:
        more = len(changes) - _MOST_NAMED
        named = changes[:_MOST_NAMED] + [f"And {more:,} more."] * (more > 0)
        super().__init__(["Nothing was changed, because the page was out of date.", *named])


def snapshot(days: Mapping[date, Day | None]) -> str:
    return " ".join(".".join([str(when), *_marks(when, day)]) for when, day in days.items())


def check_unchanged(seen: str, dates: Iterable[date], fields: Collection[str] = CONTENT) -> None:
    """Lock these dates' days, and refuse if ``fields`` differ from the snapshot ``seen``."""
    shown = {when: marks for when, *marks in (entry.split(".") for entry in seen.split())}
    dates = sorted(when for when in dates if str(when) in shown)
    locked = Day.objects.filter(date__in=dates).order_by("date").select_for_update(no_key=True)
    stored = {day.date: day for day in locked}
    changes = []
    for when in dates:
        day, marks = stored.get(when), zip(_FIELDS, shown[str(when)], strict=False)
        for (name, before), now in zip(marks, _marks(when, day), strict=False):
            # The schedule gives an empty date a deal by itself, and nobody would miss that one.
            is_routine = name in DEAL and not before and not (day and day.pinned)
            if name in fields and before != now and not is_routine:
                changes.append(_in_words(day, name) if day else f"{when} has been deleted.")
    if changes:
        raise OutOfDateError(list(dict.fromkeys(changes)))


def _marks(when: date, day: Day | None) -> list[str]:
    """Keyed and dated, so that a mark gives away no deck, nor that two days share one."""
    values = (getattr(day, name, "") for name in _FIELDS)
    return [value and salted_hmac(f"snapshot {when}", value).hexdigest()[:8] for value in values]


def _in_words(day: Day, name: str) -> str:
    if name == "deck":
        return (
            f"{day} has been given another deal, a {'pinned' if day.pinned else 'generated'} one."
        )
    if name == "rules":
        return f"The rules of {day} are now {day.get_rules_display()}."
    if name == "title":
        return (
            f"The title of {day} is now “{day.title}”." if day.title else f"{day} lost its title."
        )
    return f"{day} is void: “{day.void_notice}”" if day.void_notice else f"{day} counts again."
