import pytest

from game import solver
from tests.support.needs import skip


@pytest.fixture(autouse=True)
def compiled():
    if not solver.COMPILED:
        skip("The bots are not compiled, and these tests would take hours")
