import pytest

from game.events.models import Event
from tests.support.games import new_player


@pytest.fixture
def players(db, noon):
    Event.objects.all().delete()
    return [new_player(name) for name in ("Ann", "Bob", "Cat", "Dan", "Eve")]
