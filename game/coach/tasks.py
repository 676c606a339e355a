from celery import shared_task

from game.coach import advice, reviews
from game.common.task_queue import Lane

_advice_lane = Lane()
_review_lane = Lane()


@shared_task(name="coach.advise")
def advise() -> None:
    _advice_lane.run(advise, advice.answer_one)


@shared_task(name="coach.review")
def review() -> None:
    _review_lane.run(review, reviews.make_one)
