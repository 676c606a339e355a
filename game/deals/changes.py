"""Replacing, swapping and deleting days' deals. Each is refused once the day has begun."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction

from game.deals import calendar
from game.deals.models import Day, DayStartedError
from game.deals.signals import deal_withdrawn
from game.engine import SHUFFLE_VERSION, Deck, Rules, format_deck, shuffle

_OF_THE_DEAL = [
    field.name
    for field in Day._meta.concrete_fields
    if field.name not in ("id", "date", "started", "void_notice")
]


def pinned_day(when: date, deal: str | Deck, rules: Rules) -> Day:
    """An unsaved, ungraded day of a seed or a deck."""
    day = Day(date=when, rules=rules.name, pinned=True)
    if isinstance(deal, str):
        day.seed, day.shuffle_version = deal, SHUFFLE_VERSION
        deal = shuffle(deal, SHUFFLE_VERSION)
    day.deck = format_deck(deal)
    return day


def replace(day: Day) -> Day:
    return replace_all([day])[0]


@transaction.atomic
def replace_all(days: Sequence[Day]) -> list[Day]:
    """Store each unsaved day, in place of any deal of its date. All are stored, or none."""
    dates = [day.date for day in days]
    old = {day.date: day for day in _lock(dates)}
    Day.objects.bulk_create(day for day in days if day.date not in old)
    Day.objects.bulk_create(
        (day for day in days if day.date in old),
        update_conflicts=True,
        unique_fields=["date"],
        update_fields=_OF_THE_DEAL,
    )
    for day in old.values():
        _withdraw(day)
    return list(days)


@transaction.atomic
def swap(one: date, other: date) -> list[Day]:
    """Exchange two days' deals, with their titles and grades."""
    first, second = _lock([one, other])
    # The salts are new, or one day's old hash would give away the other's deck when it closed.
    kept = [name for name in _OF_THE_DEAL if name != "salt"]
    return replace_all(
        [
            Day(date=target.date, **{name: getattr(source, name) for name in kept})
            for source, target in ((first, second), (second, first))
        ]
    )


@transaction.atomic
def remove(when: date) -> None:
    """Delete the day. If its date is still needed, it gets a generated deal later."""
    for day in _lock([when]):
        _withdraw(day)
        day.delete()


def _lock(dates: Sequence[date]) -> list[Day]:
    """Lock these days. A player who is starting one either is seen here or gets the new deal."""
    days = list(Day.objects.filter(date__in=dates).order_by("date").select_for_update())
    for day in days:
        if day.started:
            raise DayStartedError(day.date)
    return days


def _withdraw(day: Day) -> None:
    if day.date <= calendar.today():
        deal_withdrawn.send(Day, day=day)
