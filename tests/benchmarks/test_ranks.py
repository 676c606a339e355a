import pytest

from benchmarks._ranks import rank_correlation


def test_only_the_order_counts():
    assert rank_correlation([1, 2, 3], [1, 10, 1000]) == pytest.approx(1)
    assert rank_correlation([1, 2, 3], [1000, 10, 1]) == pytest.approx(-1)


def test_equal_values_share_their_ranks():
    # The second's ranks are 1, 2.5, 2.5 and 4.
    assert rank_correlation([1, 2, 3, 4], [0, 7, 7, 9]) == pytest.approx(0.9**0.5)
