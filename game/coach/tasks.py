from collections.abc import Sequence

from celery import shared_task
from django.db import transaction

from game.background import Lane, enqueue
from game.coach import _advising, _reviewing
from game.play.models import Game

_advice_lane = Lane()
_review_lane = Lane()


@shared_task(name="coach.advise")
def advise() -> None:
    _advice_lane.run(advise, _advising.answer_one)


@shared_task(name="coach.review")
def review() -> None:
    _review_lane.run(review, _reviewing.make_one)


def review_soon(games: Sequence[Game], **_: object) -> None:
    _reviewing.order(games)
    transaction.on_commit(lambda: enqueue(review))
