from collections.abc import Iterable
from datetime import date

from celery import shared_task

from acesup_site.planning import jobs
from acesup_site.planning.models import Job
from game.common.task_queue import Lane, enqueue_on_commit
from game.players.models import Player

_lane = Lane()


@shared_task(name="planning.work")
def work() -> None:
    _lane.run(work, jobs.step_one)


def start_job(by: Player, kind: Job.Kind, dates: Iterable[date], **wanted: str) -> Job:
    job = jobs.create(by, kind, dates, **wanted)
    enqueue_on_commit(work)
    return job
