"""Giving a date its deal: generated, or pinned by staff, and fixed once play begins."""

import threading
from datetime import date

from django.db import transaction
from django.dispatch import Signal

from game.bot import Level, find_seed
from game.deals.models import Day
from game.deals.seeds import secret_seed, secret_seeds
from game.engine import SHUFFLE_VERSION, STANDARD, Rules, format_deck, shuffle

#: From Monday.
WEEKLY_RAMP = (Level.EASY,) * 2 + (Level.MEDIUM,) * 3 + (Level.HARD,) * 2

#: Sent with ``day`` when its deal is replaced or deleted, in the same transaction.
deal_withdrawn = Signal()
#: Sent with ``day`` once its best score and level are stored.
deal_graded = Signal()

# Threads that all searched for the same deal would only slow each other down.
_generating = threading.Lock()


class DayStartedError(Exception):
    def __init__(self, when: date) -> None:
        super().__init__(f"Someone has begun the deal of {when}, so it can no longer change.")


def day_for(when: date) -> Day:
    """The day's deal, generated now if it has none. Callers who race get the same one."""
    existing = Day.objects.filter(date=when)
    if day := existing.first():
        return day
    with _generating:
        if day := existing.first():
            return day
        # The search comes first, so that no transaction is open during it.
        level = WEEKLY_RAMP[when.weekday()]
        seed = find_seed(level, STANDARD, secret_seeds())
        assert seed is not None  # the seeds never run out
        generated = {**_deal(seed, STANDARD), "level": level, "graded": True, "best": 4}
        day = Day.objects.get_or_create(date=when, defaults=generated)[0]
    deal_graded.send(Day, day=day)
    return day


def begin(day: Day) -> None:
    """Fix the day's deal for good, and make sure that ``day`` holds the fixed one."""
    if not day.started:
        Day.objects.filter(pk=day.pk).update(started=True)
        day.refresh_from_db()


@transaction.atomic
def pin(when: date, seed: str, rules: Rules) -> Day:
    """Make ``seed`` the deal of ``when``, in place of any that nobody has begun."""
    fields = {**_deal(seed, rules), "pinned": True, "graded": False, "best": None, "level": ""}
    day, created = Day.objects.get_or_create(date=when, defaults=fields)
    if not created:
        if not Day.objects.filter(pk=day.pk, started=False).update(**fields):
            raise DayStartedError(when)
        deal_withdrawn.send(Day, day=day)
        day.refresh_from_db()
    return day


@transaction.atomic
def remove(day: Day) -> None:
    """Delete a day that nobody has begun. If it is still needed, it gets a generated deal."""
    if not Day.objects.select_for_update().filter(pk=day.pk, started=False).first():
        raise DayStartedError(day.date)
    deal_withdrawn.send(Day, day=day)
    day.delete()


def _deal(seed: str, rules: Rules) -> dict[str, object]:
    return {
        "seed": seed,
        "salt": secret_seed(),
        "shuffle_version": SHUFFLE_VERSION,
        "deck": format_deck(shuffle(seed, SHUFFLE_VERSION)),
        "rules": rules.name,
    }
