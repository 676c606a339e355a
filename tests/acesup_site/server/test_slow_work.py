"""Solving that never ends, on a real server."""

from tests.support.processes import Server, acesup_after, eventually
from tests.support.visitor import Visitor

ENDLESS = """
import threading, game.analysis._solving, game.deals.grades
def solve(*_, **__):
    print("Solving on", threading.current_thread().name, flush=True)
    threading.Event().wait()
game.analysis._solving.solve = game.deals.grades.solve = solve
"""


def test_no_amount_of_solving_holds_up_play_results_or_ctrl_c(tmp_path):
    with Server(tmp_path) as server:
        eventually(lambda: server.sql("SELECT count(*) FROM deals_day") == [(15,)])
    server.sql("UPDATE deals_day SET graded = false WHERE date = (SELECT max(date) FROM deals_day)")

    with Server(tmp_path, command=acesup_after(ENDLESS)) as server:
        for _ in range(8):
            visitor = Visitor(server.url)
            game = visitor.start("practice")
            visitor.post(f"games/{game['id']}/advice", kind="can-win")
            assert visitor.post(f"games/{game['id']}/advice", kind="hint")["answer"]
            with visitor.table(game) as table:
                table.play(["d", "finish"])
        eventually(lambda: server.output.count("Solving") >= 3)

        with visitor.table(visitor.start()) as table:
            table.play(["finish"])
            assert table.receive("result")["status"] == "verified"
        assert server.output.count("Solving") == 3  # a deal, a question and a review
        assert server.interrupt() == 0


def test_results_of_a_day_that_is_still_being_graded_tie_up_no_threads(tmp_path):
    with Server(tmp_path) as server:
        server.todays_deck()
    server.sql("UPDATE deals_day SET graded = false WHERE date = (SELECT min(date) FROM deals_day)")
    only_grading = ENDLESS.replace("game.analysis._solving.solve = ", "")
    with Server(tmp_path, command=acesup_after(only_grading)) as server:
        server.wait_for("Solving")
        for _ in range(6):
            visitor = Visitor(server.url)
            game = visitor.start()
            with visitor.table(game) as table:
                table.play(["finish"])
        eventually(lambda: visitor.get(f"games/{game['id']}/review")["status"] == "ready")
        assert server.output.count("Solving") == 1
