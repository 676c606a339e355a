from collections.abc import Sequence

from django.dispatch import receiver

from game.coach import assessments, reviews, tasks
from game.common.task_queue import enqueue_on_commit
from game.play.models import Ending
from game.play.progress import Progress
from game.play.signals import steps_stored


@receiver(steps_stored)
def review_decided_games(steps: Sequence[Progress], **_: object) -> None:
    """Once a game is won or closed, its best ending can no longer change."""
    if decided := [step.game for step in steps if step.closed or step.ending is Ending.Kind.WON]:
        reviews.queue_reviews(decided)
        enqueue_on_commit(tasks.review)


@receiver(steps_stored)
def assess_ended_games(steps: Sequence[Progress], **_: object) -> None:
    if ended := [step.game for step in steps if step.ending and not step.game.is_on_board]:
        assessments.queue(ended)
        enqueue_on_commit(tasks.review)
