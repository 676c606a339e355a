from celery import shared_task

from acesup_site.operations import cleaning, heartbeat
from game.common.task_queue import Lane

_lane = Lane()


@shared_task(name="operations.heartbeat")
def answer() -> None:
    heartbeat.beat()


@shared_task(name="operations.clean")
def clean() -> None:
    _lane.run(clean, cleaning.delete_batch)
