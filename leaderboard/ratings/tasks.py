from game.common.task_queue import lane_task
from leaderboard.ratings.updates import rate_next


@lane_task("ratings.update")
def update() -> bool:
    return rate_next()
