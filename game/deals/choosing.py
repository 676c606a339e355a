"""Giving a date its deal: generated, or pinned by staff, and fixed once play begins."""

import threading
from datetime import date

from django.db import transaction

from game.deals.models import Day
from game.deals.seeds import secret_seed
from game.engine import SHUFFLE_VERSION, STANDARD, Position, Rules, format_deck, shuffle
from game.solver import Budget, solve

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
        generated = {**_deal(_winnable_seed(STANDARD), STANDARD), "graded": True, "best": 4}
        return Day.objects.get_or_create(date=when, defaults=generated)[0]


def begin(day: Day) -> None:
    """Fix the day's deal for good, and make sure that ``day`` holds the fixed one."""
    if not day.started:
        Day.objects.filter(pk=day.pk).update(started=True)
        day.refresh_from_db()


@transaction.atomic
def pin(when: date, seed: str, rules: Rules) -> Day:
    """Make ``seed`` the deal of ``when``, in place of any that nobody has begun."""
    fields = {**_deal(seed, rules), "pinned": True, "graded": False, "best": None}
    day, created = Day.objects.get_or_create(date=when, defaults=fields)
    if not created:
        if not Day.objects.filter(pk=day.pk, started=False).update(**fields):
            raise DayStartedError(when)
        day.refresh_from_db()
    return day


def _deal(seed: str, rules: Rules) -> dict[str, object]:
    return {
        "seed": seed,
        "shuffle_version": SHUFFLE_VERSION,
        "deck": format_deck(shuffle(seed, SHUFFLE_VERSION)),
        "rules": rules.name,
    }


def _winnable_seed(rules: Rules) -> str:
    # A shuffle that is slow to prove is passed over, since a visitor may be waiting. The
    # limit grows, so that a slow machine gets there too.
    seconds = 1.0
    while True:
        seed = secret_seed()
        position = Position.from_deck(shuffle(seed, SHUFFLE_VERSION))
        solution = solve(position, rules, Budget(seconds, megabytes=64))
        # No moves means four aces were dealt first, which is no challenge.
        if solution.cards_left == 4 and solution.moves:
            return seed
        if solution.ran_out_of == "time":
            seconds *= 1.5
