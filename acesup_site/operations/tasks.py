from celery import shared_task

from acesup_site.operations import cleaning, heartbeat
from game.common.task_queue import lane_task

clean = lane_task("operations.clean")(cleaning.delete_batch)


@shared_task(name="operations.heartbeat")
def answer() -> None:
    heartbeat.beat()
