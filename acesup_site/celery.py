"""The Celery app and its schedule: ``celery -A acesup_site worker`` and ``beat``."""

from typing import Any

from celery import Celery, bootsteps, signals

from acesup_site.environment import load_settings

load_settings()

_SCHEDULE_SECONDS = {
    "leaderboard.verify": 15,
    "play.expert_plays": 15,
    "races.sweep": 15,
    "events.advance": 15,
    "ratings.update": 15,
    "coach.review": 15,
    "planning.work": 15,
    "chat.post": 15,
    "operations.heartbeat": 15,
    "play.close_overdue": 60,
    "deals.keep_ahead": 60,
    "puzzles.restock": 60,
    "operations.clean": 3600,
}


class _LeaveTasksToTheSchedule(bootsteps.StartStopStep):
    """A worker that loses Redis must not try to put its tasks back there: that can crash it."""

    requires = ("celery.worker.consumer.tasks:Tasks",)

    def start(self, parent: Any) -> None:
        parent.task_consumer.channel.do_restore = False


app = Celery("acesup")
app.steps["consumer"].add(_LeaveTasksToTheSchedule)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    # With a result backend or retries, sending to a frozen Redis hangs for over a minute.
    task_ignore_result=True,
    task_publish_retry=False,
    # A forking worker rebuilds its PostgreSQL pool for every task. The solver needs no GIL.
    worker_pool="threads",
    # Ten kinds of work each keep to one thread, which leaves two for the short tasks.
    worker_concurrency=12,
    # Tasks are tiny, so take them all. A limit frees a place only at the broker's next poll.
    worker_prefetch_multiplier=0,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # In the site's own zone, Celery 5.6's beat stops for an hour when the clocks go back.
    timezone="UTC",
    # Beat runs every task when it starts, so it needs no file of last run times.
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
    """Run every task once, for work that was lost or came due while the site was down."""
    for task in _SCHEDULE_SECONDS:
        app.send_task(task)


@signals.setup_logging.connect
def _keep_our_logging(**_: object) -> None:
    """With a receiver here, Celery leaves the settings' logging in place."""
