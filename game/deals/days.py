"""Making sure that a date has a deal, and fixing that deal once play begins."""

import threading
from datetime import date

from django.db import transaction
from django.db.models import Q

from game import solver
from game.bot import Level, find_seed, is_fair
from game.common import sql
from game.deals import calendar, ramp, spares
from game.deals.changes import pinned_day, replace
from game.deals.history import record
from game.deals.models import Day
from game.deals.seeds import secret_seeds
from game.deals.signals import deal_graded
from game.engine import RULE_SETS, WIN, Rules, shuffle

# One search at a time: threads that all want the same day would only slow each other down.
_generating = threading.Lock()


def ensure_day(when: date) -> Day:
    """The date's day, generated now if there is none to play. Concurrent callers get the same."""
    if (day := sql.find(Day, date=when)) and not _needs_replacing(day):
        return day
    existing = Day.objects.filter(date=when)
    with _generating:
        if (day := existing.first()) and not _needs_replacing(day):
            return day
        # The search comes first, so that no transaction is open during it.
        level, rules = ramp.kind_for(when)
        if day and day.outdated:
            level, rules = Level(day.level or level), RULE_SETS[day.rules]
        fresh = generated_day(when, level, rules)
        with transaction.atomic():
            if day is None:
                Day.objects.bulk_create([fresh], ignore_conflicts=True)
            elif (day := existing.select_for_update().first()) and _needs_replacing(day):
                _displace(day, fresh)
            day = existing.get()
    deal_graded.send(Day, day=day)
    return day


def generated_day(when: date, level: Level, rules: Rules) -> Day:
    """An unsaved day with a new deal that the expert wins. The search can take a while.

    Without a compiler it would take minutes, so the deal then has no level.
    """
    if solver.COMPILED:
        seed, label = find_seed(level, rules, secret_seeds()), level.value
    else:
        seed, label = next(each for each in secret_seeds() if is_fair(shuffle(each), rules)), ""
    assert seed is not None  # the seeds never run out
    return _winnable_day(when, seed, label, rules)


def missed_day(when: date) -> Day:
    """An unsaved day for a past date that never had one. Its deal needs no search or secrecy."""
    level, rules = ramp.kind_for(when)
    return _winnable_day(when, spares.take_seed(level, rules), level.value, rules)


def _winnable_day(when: date, seed: str, label: str, rules: Rules) -> Day:
    day = pinned_day(when, seed, rules)
    day.pinned, day.level, day.graded, day.best = False, label, True, WIN
    return day


def begin(day: Day) -> None:
    """Mark the day as begun, so that its deal can't change, and reload ``day`` with that deal."""
    if not day.started:
        Day.objects.filter(pk=day.pk).update(started=True)
        day.refresh_from_db()


def due_for_replacing() -> Q:
    """The days that ``ensure_day`` would give another deal."""
    today = calendar.today()
    return Q(started=False) & (Q(unconfirmed=True, date=today) | Q(outdated=True, date__gte=today))


def _needs_replacing(day: Day) -> bool:
    is_doubtful = (day.unconfirmed or day.outdated) and not day.started
    return is_doubtful and Day.objects.filter(due_for_replacing(), pk=day.pk).exists()


def _displace(old: Day, fresh: Day) -> None:
    fresh.title = old.title
    if old.outdated:
        fresh.displaced_deck, why = old.displaced_deck, "one that was chosen by the earlier levels"
    else:
        fresh.displaced_deck, why = old.deck, "an unwinnable one that nobody confirmed"
    record(None, [replace(fresh)], f"Generated a deal, in place of {why}.")
