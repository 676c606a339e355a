import pytest
from django.test import Client

from game.bot import Level, known_seeds
from game.deals.models import Spare
from game.engine import STANDARD
from game.play.models import Game
from tests.support.games import play


class Person:
    def __init__(self):
        self.client = Client()

    def post(self, route, **body):
        return self.client.post(f"/api/v1/{route}", body, "application/json")

    def room(self, code):
        return self.client.get(f"/api/v1/races/{code}").json()

    def game(self, code):
        return Game.objects.get(public_id=self.room(code)["game"]["id"])

    def play(self, code, actions):
        return play(self.game(code), actions)


@pytest.fixture
def people(db, noon):
    seeds = known_seeds(Level.EASY, STANDARD)[:3]
    Spare.objects.bulk_create(Spare(level="easy", rules="standard", seed=seed) for seed in seeds)
    return [Person() for _ in range(10)]


@pytest.fixture
def lobby(people):
    """The code of a room with the first two people in it."""
    code = people[0].post("races").json()["id"]
    people[1].post(f"races/{code}/join")
    return code


@pytest.fixture
def race(people, lobby, noon):
    """That room, at the first instant of its race."""
    people[0].post(f"races/{lobby}/start")
    noon.shift(5)
    return lobby
