from datetime import timedelta

from django.db.models import Q

from game.common import pressure
from game.common.task_queue import lane_task
from game.deals import calendar, spares
from game.deals.days import due_for_replacing, ensure_day
from game.deals.grades import grade
from game.deals.models import Day

DAYS_AHEAD = 14


@lane_task("deals.keep_ahead")
def keep_ahead() -> bool:
    """Grade or find one deal: for the next two weeks first, and then for practice."""
    today = calendar.today()
    wanted = [today + timedelta(days=ahead) for ahead in range(DAYS_AHEAD + 1)]
    soon = Day.objects.filter(date__in=wanted)
    planned = set(soon.exclude(due_for_replacing()).values_list("date"))
    outdated = Day.objects.filter(due_for_replacing()).order_by("date")
    unmeasured = Day.objects.filter(novice_share=None).exclude(due_for_replacing())
    ungraded = Day.objects.filter(graded=False).order_by("date")
    if urgent := ungraded.filter(Q(started=True) | Q(date__in=wanted)).first():
        grade(urgent)
    elif pressure.is_high():
        return False  # nobody waits for the rest, and the schedule comes back for it
    elif missing := next((each for each in wanted if (each,) not in planned), None):
        ensure_day(missing)
    elif to_come := ungraded.first() or unmeasured.filter(date__gte=today).last():
        grade(to_come)
    elif not spares.add_one():
        if distant := outdated.first():
            ensure_day(distant.date)
        elif past := unmeasured.first():
            grade(past)
        else:
            return False
    return True
