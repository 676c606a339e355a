from datetime import timedelta

from celery import shared_task

from game.deals import calendar
from game.deals.choosing import day_for
from game.deals.grading import proven_best
from game.deals.models import Day

DAYS_AHEAD = 14


@shared_task(name="deals.keep_ahead")
def keep_ahead() -> None:
    """Generate and grade deals until today and the next two weeks all have one.

    Each run does one day and queues the next, so that no task holds a worker for long.
    """
    today = calendar.today()
    planned = set(Day.objects.filter(date__gte=today).values_list("date", flat=True))
    wanted = (today + timedelta(days=ahead) for ahead in range(DAYS_AHEAD + 1))
    if ungraded := Day.objects.filter(graded=False).order_by("date").first():
        proven_best(ungraded)
    elif missing := next((each for each in wanted if each not in planned), None):
        day_for(missing)
    else:
        return
    keep_ahead.delay()
