import logging

from celery import shared_task
from django.utils import timezone

from game.background import enqueue
from game.deals import calendar
from game.deals.models import Day
from game.play import expert, notices
from game.play.models import Game
from game.play.reading import DamagedLogError, load
from game.play.writing import store

_logger = logging.getLogger(__name__)
_BATCH = 200


@shared_task(name="play.close_overdue")
def close_overdue() -> None:
    """Close the games whose day is over, a batch at a time so that results go in between."""
    overdue = Game.objects.filter(closed=False, closes_at__lte=timezone.now())
    games = list(overdue.filter(in_race=False)[:_BATCH])  # a race closes its own, after its bots
    steps = []
    for game in games:
        try:
            progress = load(game)
        except DamagedLogError:
            # Left open, it would be met again on every run.
            _logger.error("Closed game %s, whose log doesn't replay.", game)
            Game.objects.filter(pk=game.pk).update(closed=True)
        else:
            if not progress.closed:
                steps.append(progress.expire())
    store(steps)
    notices.send({step.game.pk: None for step in steps})
    if len(games) == _BATCH:
        close_overdue.delay()


@shared_task(name="play.expert_plays")
def expert_plays() -> None:
    if day := Day.objects.filter(date=calendar.today(), graded=True, unconfirmed=False).first():
        expert.play_day(day)


def expert_plays_soon(day: Day, **_: object) -> None:
    if day.date == calendar.today():
        enqueue(expert_plays)
