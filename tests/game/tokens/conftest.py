import pytest

from game.tokens import changes
from tests.support.games import new_account


@pytest.fixture
def ada(day, eager_tasks):
    return new_account("Ada")


@pytest.fixture
def issued(ada):
    """The token of Ada's bot."""
    return changes.make_bot(ada, "Robbie")


@pytest.fixture
def bot(issued):
    return issued.token.player
