import pytest

from game.play.new_games import start_daily
from tests.support.game_sockets import any_pace, connect, connections_go_back  # noqa: F401
from tests.support.games import new_player


@pytest.fixture
def game(transactional_db, day):
    return start_daily(new_player())
