from celery import shared_task

from acesup_site.operations import heartbeat


@shared_task(name="operations.heartbeat")
def answer() -> None:
    heartbeat.beat()
