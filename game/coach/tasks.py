from game.coach import advice, reviews
from game.common.task_queue import lane_task

advise = lane_task("coach.advise")(advice.answer_one)
review = lane_task("coach.review")(reviews.make_one)
