from collections.abc import Sequence

from django.dispatch import receiver

from game.coach import assessments, reviews, tasks
from game.common.task_queue import enqueue_on_commit
from game.play.models import Ending
from game.play.progress import Progress
from game.play.signals import steps_stored


@receiver(steps_stored)
def queue_assessments_and_reviews(steps: Sequence[Progress], **_: object) -> None:
    steps = [step for step in steps if not step.game.policy.judged]
    # A daily is assessed when it is verified.
    if ended := [step.game for step in steps if step.ending and not step.game.is_on_board]:
        assessments.queue(ended)
    # Once a game is won or closed, its best ending can no longer change.
    if decided := [step.game for step in steps if step.closed or step.ending is Ending.Kind.WON]:
        reviews.queue_reviews(decided)
    if ended or decided:
        enqueue_on_commit(tasks.review)
