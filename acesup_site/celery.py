"""The Celery app and its schedule: ``celery -A acesup_site worker`` and ``beat``."""

import os

from celery import Celery, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "acesup_site.settings")

_SCHEDULE_SECONDS = {
    "leaderboard.verify": 15,
    "play.expert_plays": 15,
    "races.sweep": 15,
    "coach.review": 15,
    "planning.work": 15,
    "operations.heartbeat": 15,
    "play.close_overdue": 60,
    "deals.keep_ahead": 60,
    "operations.clean": 3600,
}

app = Celery("acesup")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    # With a result backend or retries, sending to a frozen Redis hangs for over a minute.
    task_ignore_result=True,
    task_publish_retry=False,
    # Every task is safe to run twice, so one whose worker died is run again.
    task_acks_late=True,
    task_reject_on_worker_lost=True,
    # A forking worker rebuilds its PostgreSQL pool for every task. The solver needs no GIL.
    worker_pool="threads",
    # Six kinds of work each keep to one thread, which leaves two for the short tasks.
    worker_concurrency=8,
    # A task only says where to look. With a limit, a place is freed only at the broker's next poll.
    worker_prefetch_multiplier=0,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # Beat starts by running everything, so it needs no file of when it last did.
    beat_scheduler="celery.beat:Scheduler",
    beat_schedule={
        task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
        for task, seconds in _SCHEDULE_SECONDS.items()
    },
)
app.autodiscover_tasks()
# Celery's current app is per thread, and tasks are sent from several.
app.set_default()


@signals.beat_init.connect
def _catch_up(**_: object) -> None:
    """Whatever was queued in memory, or came due, while the site was down."""
    for task in _SCHEDULE_SECONDS:
        app.send_task(task)


@signals.setup_logging.connect
def _keep_our_logging(**_: object) -> None:
    """With a receiver here, Celery leaves the settings' logging in place."""
