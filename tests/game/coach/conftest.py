import pytest

from game.engine import STANDARD, parse_deck
from game.play.new_games import start_practice
from tests.support.decks import WINNABLE
from tests.support.games import new_player


@pytest.fixture
def player(db, noon, client):
    player = new_player()
    client.force_login(player)
    return player


@pytest.fixture
def game(player):
    return start_practice(player, STANDARD, parse_deck(WINNABLE))
