from datetime import timedelta

from celery import shared_task

from game.background import Lane
from game.deals import calendar, spares
from game.deals.choosing import day_for
from game.deals.grading import grade
from game.deals.models import Day

DAYS_AHEAD = 14

_lane = Lane()


@shared_task(name="deals.keep_ahead")
def keep_ahead() -> None:
    """Grade pinned deals, and find deals for the next two weeks and for practice."""
    _lane.run(keep_ahead, _prepare_one_deal)


def _prepare_one_deal() -> bool:
    today = calendar.today()
    planned = set(Day.objects.filter(date__gte=today).values_list("date", flat=True))
    wanted = (today + timedelta(days=ahead) for ahead in range(DAYS_AHEAD + 1))
    if ungraded := Day.objects.filter(graded=False).order_by("date").first():
        grade(ungraded)
    elif missing := next((each for each in wanted if each not in planned), None):
        day_for(missing)
    else:
        return spares.add_one()
    return True
