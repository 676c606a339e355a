from celery import shared_task
from django.utils import timezone

from game.deals import calendar
from game.deals.days import due_for_replacing
from game.deals.models import Day
from game.play import expert
from game.play.expiry import expire
from game.play.models import Game
from game.play.modes import Ranking, modes_with

_BATCH = 200


@shared_task(name="play.close_overdue")
def close_overdue() -> None:
    """Close games whose day is over, in batches so that verification can run in between."""
    overdue = Game.objects.filter(closed=False, closes_at__lte=timezone.now())
    # A room closes its own games, once it has stored its bots' last moves.
    games = list(overdue.exclude(mode__in=modes_with(ranking=Ranking.ROOM))[:_BATCH])
    expire(games)
    if len(games) == _BATCH:
        close_overdue.delay()


@shared_task(name="play.expert_plays")
def expert_plays() -> None:
    settled = Day.objects.filter(graded=True, unconfirmed=False).exclude(due_for_replacing())
    if day := settled.filter(date=calendar.today()).first():
        expert.play_day(day)
