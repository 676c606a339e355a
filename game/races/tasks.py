from datetime import timedelta

from celery import shared_task
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from game.races import new_races, results, stragglers
from game.races.models import Race, Racer, Room
from game.races.snapshots import ABANDONED_AFTER

#: An abandoned room is kept this long, so that its page can say that it has closed.
_FORGOTTEN_AFTER = ABANDONED_AFTER + timedelta(days=1)


@shared_task(name="races.settle")
def settle(race_id: int) -> None:
    if race := Race.objects.filter(pk=race_id).first():
        stragglers.end_if_nobody_is_playing(race)
        results.settle(race)


@shared_task(name="races.sweep")
def sweep() -> None:
    """Start and settle the races that nobody is watching, and delete abandoned rooms.

    It closes no round of a showdown, or they would run out while the web server was down.
    """
    now = timezone.now()
    for room in Room.objects.filter(fills_at__lte=now):
        new_races.fill_and_start(room)
    # While every person is still playing, the bots' moves can wait until someone reads the room.
    people = Racer.objects.filter(race=OuterRef("pk"), bot="")
    may_end = Exists(people.exclude(time_ms=None)) | ~Exists(people)
    for race in Race.objects.filter(Q(ends_at__lte=now) | may_end, settled=False):
        settle.delay(race.pk)
    Room.objects.filter(used_at__lt=now - _FORGOTTEN_AFTER).delete()
