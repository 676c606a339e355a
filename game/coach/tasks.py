from game.coach import advice, assessments, reviews
from game.common import pressure
from game.common.task_queue import lane_task

advise = lane_task("coach.advise")(advice.answer_one)


@lane_task("coach.review", pause_seconds=0.5)
def review() -> bool:
    if pressure.is_high():  # the schedule comes back for the rest
        return reviews.make_some(only_wanted=True)
    # Both each time, so that neither queue can starve the other.
    return any([reviews.make_some(), assessments.assess_batch()])
