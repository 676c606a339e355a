import pytest

from tests.support.game_sockets import any_pace, connect, connections_go_back  # noqa: F401
from tests.support.games import new_player


@pytest.fixture
def player(db, noon, client):
    player = new_player()
    client.force_login(player)
    return player
