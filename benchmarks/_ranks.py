"""Spearman's rank correlation, which `statistics` has only from Python 3.12."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from statistics import correlation


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float:
    return correlation(_ranks(first), _ranks(second))


def _ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    ordered = sorted(values)
    return [(bisect_left(ordered, each) + bisect_right(ordered, each)) / 2 for each in values]
