import threading

from game.common.task_queue import _Outbox, lane_task
from tests.support.processes import eventually


class Task:
    def __init__(self, name, broker):
        self.name, self.broker, self.tried, self.sent = name, broker, False, []

    def delay(self, *args):
        self.tried = True
        assert self.broker.wait(60)
        self.sent.append(args)


def test_what_is_asked_for_while_the_broker_hangs_is_sent_once_afterwards():
    outbox, broker = _Outbox(), threading.Event()
    verify, settle = Task("verify", broker), Task("settle", broker)
    outbox.put(verify, ())
    eventually(lambda: verify.tried)
    for number in range(100):
        outbox.put(verify, ())
        outbox.put(settle, (number % 2,))
    broker.set()
    eventually(lambda: len(verify.sent) == 2)
    assert (settle.sent, outbox._waiting) == ([(0,), (1,)], {})


def test_a_lane_runs_one_piece_at_a_time_and_forgets_no_call(monkeypatch):
    pieces, requeued = [], []

    @lane_task("tests.lane")
    def task():
        pieces.append(len(pieces))
        if pieces == [0]:
            task()  # another thread's call, while this one holds the lane
        return pieces == [0, 1]

    monkeypatch.setattr(task, "delay", lambda: requeued.append(len(pieces)))
    for _ in range(3):
        task()
    assert (pieces, requeued) == ([0, 1, 2], [1, 2])
