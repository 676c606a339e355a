import pytest

from game.bot import Level, level_of
from game.deals import spares
from game.deals.models import Spare
from game.engine import FULL_STOCK, STANDARD, parse_deck
from game.play.models import Game

pytestmark = pytest.mark.django_db


def start(client, **body):
    return client.post("/api/v1/games", {"mode": "practice", **body}, "application/json")


def test_a_ready_deal_starts_with_no_search_and_is_dealt_once(client, monkeypatch, queued):
    Spare.objects.bulk_create(Spare(rules="standard", level="hard", seed=seed) for seed in "ab")
    monkeypatch.setattr(spares, "find_seed", None)
    assert [start(client, level="hard").json()["level"] for _ in "ab"] == ["hard"] * 2
    assert list(Game.objects.order_by("id").values_list("seed", flat=True)) == ["a", "b"]
    assert queued == [("deals.keep_ahead",)] * 2


def test_with_no_worker_a_deal_of_the_level_is_found_on_the_spot(client):
    client.post("/practice/", {"rules": "full-stock", "level": "easy"})
    game = Game.objects.get()
    assert (game.level, game.rules) == ("easy", "full-stock")
    assert level_of(parse_deck(game.deck), FULL_STOCK) is Level.EASY


def test_when_the_search_is_slow_a_played_deal_is_dealt_again(monkeypatch):
    first = spares.take_seed(Level.MEDIUM, STANDARD)
    monkeypatch.setattr(spares, "_QUICK_SECONDS", 0)
    assert spares.take_seed(Level.MEDIUM, STANDARD) == first


def test_when_there_is_none_at_all_it_says_so(client, monkeypatch):
    monkeypatch.setattr(spares, "_QUICK_SECONDS", 0)
    monkeypatch.setattr(spares, "_LONGEST_SECONDS", 0)
    form = client.post("/practice/", {"rules": "standard", "level": "easy"})
    for reply in (start(client, level="easy"), form):
        assert (reply.status_code, "No easy deal is ready" in reply.text) == (503, True)


def test_played_deals_dont_pile_up():
    Spare.objects.bulk_create(
        Spare(rules="standard", level="easy", seed=str(n), taken=True) for n in range(70)
    )
    spares._store("new", Level.EASY, STANDARD, taken=False)
    assert Spare.objects.count() == 51


def test_a_seed_that_spells_a_level_is_a_seed_and_overrides_the_forms_level(client):
    client.post("/practice/", {"rules": "standard", "level": "hard", "seed": "easy"})
    start(client, seed="easy")
    assert list(Game.objects.values_list("seed", "level")) == [("easy", "")] * 2
