"""Making sure that a date has a deal, and fixing that deal once play begins."""

import threading
from datetime import date

from django.db import transaction

from game.bot import Level, find_seed
from game.deals import calendar, ramp
from game.deals.changes import pinned_day, replace
from game.deals.history import record
from game.deals.models import Day
from game.deals.seeds import secret_seeds
from game.deals.signals import deal_graded
from game.engine import WIN, Rules

# One search at a time: threads that all want the same day would only slow each other down.
_generating = threading.Lock()


def ensure_day(when: date) -> Day:
    """The date's day, generated now if there is none to play. Concurrent callers get the same."""
    existing = Day.objects.filter(date=when)
    if (day := existing.first()) and not _needs_replacing(day):
        return day
    with _generating:
        if (day := existing.first()) and not _needs_replacing(day):
            return day
        # The search comes first, so that no transaction is open during it.
        fresh = generated_day(when, *ramp.kind_for(when))
        with transaction.atomic():
            if day is None:
                Day.objects.bulk_create([fresh], ignore_conflicts=True)
            elif (day := existing.select_for_update().first()) and _needs_replacing(day):
                fresh.title, fresh.displaced_deck = day.title, day.deck
                note = "Generated a deal, in place of an unwinnable one that nobody confirmed."
                record(None, [replace(fresh)], note)
            day = existing.get()
    deal_graded.send(Day, day=day)
    return day


def generated_day(when: date, level: Level, rules: Rules) -> Day:
    """An unsaved day with a new, winnable deal. The search can take a while."""
    seed = find_seed(level, rules, secret_seeds())
    assert seed is not None  # the seeds never run out
    day = pinned_day(when, seed, rules)
    day.pinned, day.level, day.graded, day.best = False, level, True, WIN
    return day


def begin(day: Day) -> None:
    """Mark the day as begun, so that its deal can't change, and reload ``day`` with that deal."""
    if not day.started:
        Day.objects.filter(pk=day.pk).update(started=True)
        day.refresh_from_db()


def _needs_replacing(day: Day) -> bool:
    return day.unconfirmed and not day.started and day.date == calendar.today()
