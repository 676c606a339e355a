from collections.abc import Iterable
from datetime import date

from acesup_site.planning import jobs
from acesup_site.planning.models import Job
from game.common.task_queue import enqueue_on_commit, lane_task
from game.players.models import Player

work = lane_task("planning.work")(jobs.step_one)


def start_job(by: Player, kind: Job.Kind, dates: Iterable[date], **wanted: str) -> Job:
    job = jobs.create(by, kind, dates, **wanted)
    enqueue_on_commit(work)
    return job
