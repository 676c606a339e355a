from game import solver
from game.common import pressure
from game.common.task_queue import lane_task
from game.puzzles import stock


@lane_task("puzzles.restock")
def restock() -> bool:
    # Without a compiler the search would never rest, so it runs once for each scheduled call.
    return not pressure.is_high() and stock.restock() and solver.COMPILED
