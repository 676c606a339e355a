from datetime import timedelta

from celery import shared_task

from game.background import Lane
from game.deals import calendar, spares
from game.deals.choosing import day_for
from game.deals.grading import proven_best
from game.deals.models import Day

DAYS_AHEAD = 14

_lane = Lane()


@shared_task(name="deals.keep_ahead")
def keep_ahead() -> None:
    """Grade pinned deals, and find deals for the next two weeks and for practice."""
    _lane.run(keep_ahead, _prepare_one_deal)


def _prepare_one_deal() -> bool:
    if ungraded := Day.objects.filter(graded=False).order_by("date").first():
        proven_best(ungraded)
        return True
    # Someone may want today's deal, or a practice one, long before the days ahead.
    return (
        _plan_one_day(0)
        or spares.add_one(up_to=1)
        or _plan_one_day(DAYS_AHEAD)
        or spares.add_one(up_to=spares.WANTED)
    )


def _plan_one_day(days_ahead: int) -> bool:
    today = calendar.today()
    planned = set(Day.objects.filter(date__gte=today).values_list("date", flat=True))
    wanted = (today + timedelta(days=ahead) for ahead in range(days_ahead + 1))
    missing = next((each for each in wanted if each not in planned), None)
    if missing:
        day_for(missing)
    return missing is not None
