"""Staff's changes to days. Each commits together with its entry in the admin's history."""

from collections.abc import Sequence
from datetime import date

from django.contrib.admin.models import ADDITION, CHANGE, DELETION
from django.db import connection, transaction

from acesup_site.planning import jobs
from acesup_site.planning.models import Job
from acesup_site.planning.tasks import start_job
from game.common.refusals import RefusedError
from game.common.task_queue import enqueue_on_commit
from game.deals import calendar, changes
from game.deals.days import missed_day
from game.deals.history import record
from game.deals.models import Day, DayStartedError
from game.deals.tasks import keep_ahead
from game.players.models import Player
from leaderboard.verification import sightings


@transaction.atomic
def pin(by: Player | None, days: Sequence[Day], summary: str) -> list[Day]:
    """Store these unsaved days, and have a worker grade them."""
    known = set(Day.objects.values_list("date", flat=True))
    stored = changes.replace_all(days)
    record(by, [day for day in stored if day.date not in known], summary, ADDITION)
    record(by, [day for day in stored if day.date in known], summary, CHANGE)
    enqueue_on_commit(keep_ahead)
    return stored


@transaction.atomic
def pin_own(by: Player, day: Day) -> Day:
    (stored,) = pin(by, [day], f"Pinned a {'seed' if day.seed else 'deck'}, {day.rules} rules.")
    sightings.record(by, [stored], logged=False)
    return stored


@transaction.atomic
def edit(by: Player | None, days: Sequence[Day], summary: str) -> None:
    """Store these days' titles, and confirm the ones marked ``may_be_unwinnable``."""
    with connection.cursor() as cursor:  # for thousands of days, the ORM would stall play
        titles = [(day.title, day.pk) for day in days]
        cursor.executemany(f"UPDATE {Day._meta.db_table} SET title = %s WHERE id = %s", titles)
    confirmed = Day.objects.filter(salt__in=[day.salt for day in days if day.may_be_unwinnable])
    confirmed.update(may_be_unwinnable=True, unconfirmed=False)
    record(by, days, summary)


@transaction.atomic
def retitle(by: Player | None, day: Day, title: str) -> None:
    if Day.objects.filter(pk=day.pk).exclude(title=title).update(title=title):
        record(by, [day], f"Set the title to “{title}”." if title else "Removed the title.")


@transaction.atomic
def confirm(by: Player | None, day: Day) -> None:
    same = Day.objects.filter(pk=day.pk, deck=day.deck, may_be_unwinnable=False)
    if same.update(may_be_unwinnable=True, unconfirmed=False):
        record(by, [day], "Confirmed that it is to be played even if it can't be won.")


@transaction.atomic
def swap(by: Player, days: Sequence[Day]) -> None:
    """``days`` is in order of date."""
    if len(days) != 2:
        raise RefusedError(f"Choose exactly two days to swap, not {len(days)}.")
    for day in days:
        check_changeable(day)
    today, other = days
    if today.date == calendar.today() and (other.unconfirmed or not other.graded):
        raise RefusedError(f"{other} must be graded, and confirmed if it can't be won, first.")
    first, second = changes.swap(*(day.date for day in days))
    record(by, [first], f"Swapped deals with {second}.")
    record(by, [second], f"Swapped deals with {first}.")


@transaction.atomic
def remove(by: Player, days: Sequence[Day]) -> None:
    record(by, days, "Deleted.", DELETION)
    for day in Day.objects.filter(pk__in=[day.pk for day in days]).select_for_update():
        check_removable(day)
        changes.remove(day.date)


@transaction.atomic
def set_void(by: Player, days: Sequence[Day], notice: str) -> None:
    """Void the days, or with an empty notice make them count again."""
    for day in days:
        if notice and day.is_changeable:
            raise RefusedError(f"Nobody has begun {day}, so give it another deal instead.")
    Day.objects.filter(pk__in=[day.pk for day in days]).update(void_notice=notice)
    record(by, days, f"Voided: {notice}" if notice else "Made it count again.")
    # One step is enough unless the days had many players.
    jobs.step(start_job(by, Job.Kind.RECOUNT, [day.date for day in days]))


@transaction.atomic
def void_range(by: Player, dates: Sequence[date], notice: str) -> list[Day]:
    """Void those of these dates that still count, and return their days. ``dates`` is in order."""
    if not Day.objects.filter(date__lte=dates[0]).exists():
        raise RefusedError(f"{dates[0]} is before the site's first day.")
    in_range = Day.objects.filter(date__in=dates).order_by("date")
    missing = set(dates) - set(in_range.values_list("date", flat=True))
    # Only a day can be void, so a date that passed while the site was down gets one.
    Day.objects.bulk_create(map(missed_day, sorted(missing)), ignore_conflicts=True)
    record(by, list(in_range.filter(date__in=missing)), "Gave a missed date a deal.", ADDITION)
    if not (days := list(in_range.filter(void_notice=""))):
        raise RefusedError("Each of those days is void already.")
    set_void(by, days, notice)
    return days


def check_removable(day: Day) -> None:
    if day.void_notice:
        raise RefusedError(
            f"{day} is void, and deleting it would break the streaks that run across it."
        )
    if day.started:
        raise DayStartedError(day.date)


def check_changeable(day: Day) -> None:
    if day.started:
        raise DayStartedError(day.date)
    if day.date < calendar.today():
        raise RefusedError(f"{day} is over.")
