from datetime import timedelta

from celery import shared_task
from django.db.models import Q

from game.common.task_queue import Lane
from game.deals import calendar, spares
from game.deals.days import ensure_day
from game.deals.grades import grade
from game.deals.models import Day

DAYS_AHEAD = 14

_lane = Lane()


@shared_task(name="deals.keep_ahead")
def keep_ahead() -> None:
    """Grade deals, and find deals for the next two weeks and for practice."""
    _lane.run(keep_ahead, _prepare_one_deal)


def _prepare_one_deal() -> bool:
    today = calendar.today()
    wanted = [today + timedelta(days=ahead) for ahead in range(DAYS_AHEAD + 1)]
    soon = Day.objects.filter(date__in=wanted)
    planned = set(soon.exclude(date=today, unconfirmed=True, started=False).values_list("date"))
    unmeasured = Day.objects.filter(casual_share=None)
    ungraded = Day.objects.filter(graded=False).order_by("date")
    if urgent := ungraded.filter(Q(started=True) | Q(date__in=wanted)).first():
        grade(urgent)
    elif missing := next((each for each in wanted if (each,) not in planned), None):
        ensure_day(missing)
    elif to_come := ungraded.first() or unmeasured.filter(date__gte=today).last():
        grade(to_come)
    elif not spares.add_one():
        if (past := unmeasured.first()) is None:
            return False
        grade(past)
    return True
