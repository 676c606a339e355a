"""Seeing what work is done, and whether it holds a transaction open, without timing it."""

from django.db import connection
from django.test.utils import CaptureQueriesContext


def watch_calls(monkeypatch, owner, name):
    """A list that gains, for each call of that function, whether a transaction was open."""
    calls, original = [], getattr(owner, name)

    def watched(*args, **kwargs):
        calls.append(connection.in_atomic_block)
        return original(*args, **kwargs)

    monkeypatch.setattr(owner, name, watched)
    return calls


def count_queries(call, *args):
    with CaptureQueriesContext(connection) as captured:
        call(*args)
    return len(captured)
