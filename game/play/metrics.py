"""This process's Prometheus metrics of play. acesup_site/operations/probes.py serves them."""

from prometheus_client import Counter, Histogram

MOVE_SECONDS = Histogram(
    "acesup_move_seconds",
    "From a move's arrival to its reply, with the commit between them.",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
REFUSALS = Counter("acesup_refusals", "Messages that were answered with an error.", ["code"])
