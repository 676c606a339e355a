from collections.abc import Iterable
from datetime import date
from functools import partial

from celery import shared_task
from django.db import transaction

from acesup_site.planning import _jobs
from acesup_site.planning.models import Job
from game.background import Lane, enqueue
from game.players.models import Player

_lane = Lane()


@shared_task(name="planning.work")
def work() -> None:
    _lane.run(work, _jobs.step_one)


def start_job(by: Player, kind: Job.Kind, dates: Iterable[date], **wanted: str) -> Job:
    job = _jobs.create(by, kind, dates, **wanted)
    transaction.on_commit(partial(enqueue, work))
    return job
