import pytest

from game.bot import Level, known_seeds, level_of
from game.deals import spares
from game.deals.models import Spare
from game.engine import FULL_STOCK, parse_deck
from game.play.models import Game

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def no_search_in_a_request(monkeypatch):
    monkeypatch.setattr(spares, "find_seed", None)


def start(client, **body):
    return client.post("/api/v1/games", {"mode": "practice", **body}, "application/json")


def test_a_ready_deal_is_dealt_once_and_the_worker_is_told(client, queued):
    Spare.objects.bulk_create(Spare(rules="standard", level="hard", seed=seed) for seed in "ab")
    assert [start(client, level="hard").json()["level"] for _ in "ab"] == ["hard"] * 2
    assert list(Game.objects.order_by("id").values_list("seed", flat=True)) == ["a", "b"]
    assert (queued, Spare.objects.count()) == ([("deals.keep_ahead",)] * 2, 0)


def test_with_none_ready_the_deal_is_one_of_the_packages(client):
    client.post("/practice/", {"rules": "full-stock", "level": "easy"})
    game = Game.objects.get()
    assert game.seed in known_seeds(Level.EASY, FULL_STOCK)
    assert (game.level, level_of(parse_deck(game.deck), FULL_STOCK)) == ("easy", Level.EASY)


def test_the_form_remembers_the_last_level_and_rules(client):
    start(client, level="hard", rules="aces-only")
    page = client.get("/practice/").text
    assert ('value="hard" checked' in page, 'value="aces-only" checked' in page) == (True, True)


def test_a_seed_that_spells_a_level_is_a_seed_and_overrides_the_forms_level(client):
    client.post("/practice/", {"rules": "standard", "level": "hard", "seed": "easy"})
    start(client, seed="easy")
    assert list(Game.objects.values_list("seed", "level")) == [("easy", "")] * 2
