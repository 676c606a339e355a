from game.coach import advice, assessments, reviews
from game.common.task_queue import lane_task

advise = lane_task("coach.advise")(advice.answer_one)


@lane_task("coach.review")
def review() -> bool:
    # Both each time, so that neither queue can starve the other.
    return any([reviews.make_one(), assessments.assess_batch()])
