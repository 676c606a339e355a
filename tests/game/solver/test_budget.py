import sys
import threading
import time
from contextlib import nullcontext

import pytest

from game import solver
from game.engine import FULL_STOCK, parse_start
from game.solver import Budget, Solution, solve
from tests.support.decks import WINNABLE
from tests.support.interpreted import interpreted_solver
from tests.support.needs import skip

START = parse_start(WINNABLE)


@pytest.mark.parametrize("build", [nullcontext, interpreted_solver])
@pytest.mark.parametrize(
    ("budget", "resource"), [(Budget(megabytes=0.01), "memory"), (Budget(seconds=0), "time")]
)
def test_past_its_budget_it_proves_nothing(build, budget, resource):
    with build():
        solution = solve(START, FULL_STOCK, budget)
    assert solution == Solution(None, (), resource)
    assert not solution.proved


def test_whatever_the_memory_the_answer_is_right_or_absent():
    budgets = [Budget(megabytes=2**power) for power in range(-14, 6)] + [Budget(1e308, 1e308)]
    assert {solve(START, FULL_STOCK, budget).cards_left for budget in budgets} == {None, 8}


def test_other_threads_run_while_it_solves():
    if not solver.COMPILED:
        skip("The solver is not compiled")
    turns, done = [], threading.Event()

    def take_turns():
        while not done.is_set():
            turns.append(None)
            time.sleep(0.0001)

    # With switching as good as off, that thread runs only when the GIL is given up.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    other = threading.Thread(target=take_turns)
    try:
        other.start()
        diagram = solver._diagram.Diagram([], range(1, 53), 2**26, 60)
        layouts, during = diagram.bare_table(), 0
        for card in range(1, 5):
            layouts = diagram.place(layouts, card, 0)
        for _ in range(2_000_000):
            before = len(turns)
            diagram.close(layouts)
            if during := len(turns) - before:
                break
    finally:
        sys.setswitchinterval(interval)
        done.set()
        other.join()
    assert during
