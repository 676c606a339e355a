import random
from io import StringIO
from statistics import correlation

import pytest
from django.core.management import call_command

from game.events import entrants
from game.races import moderation
from game.races.models import Race
from leaderboard.ratings import ladder, updates
from leaderboard.ratings.models import Rating
from leaderboard.ratings.skills import BOT_SKILLS, Finisher, Skill, rate
from tests.support.events import played_event
from tests.support.games import PASSWORD, new_account, new_player, signed_in


def ratings():
    while updates.rate_next():
        pass
    return set(Rating.objects.values_list("player", "race", "mu", "sigma", "deals", "is_latest"))


def rebuilt():
    Rating.objects.all().delete()
    call_command("rebuild_ratings", stdout=StringIO())
    return ratings()


def values(players):
    return [rung and rung.rating for rung in (ladder.rung_of(each.pk) for each in players)]


@pytest.fixture
def players(db, noon):
    return [new_player("Ann", is_guest=True), *map(new_account, ["Bob", "Cat", "Dan", "Eve"])]


@pytest.fixture
def events(players, noon):
    """Ann plays only the first, so a change to her result reaches Eve through the others."""
    return [played_event(noon, field) for field in (players[:4], players[1:], players[1:])]


@pytest.mark.parametrize("size", [4, 200])
def test_it_orders_players_of_known_strength_in_small_fields_and_large(size):
    chance, skills = random.Random(size), [Skill()] * 200
    for deal in range(20):
        order = chance.sample(range(200), 200)
        for field in (order[first : first + size] for first in range(0, 200, size)):
            result = sorted(field, key=lambda player: chance.gauss(-player, 40))
            finishers = [Finisher(result.index(player), skills[player]) for player in field]
            for player, skill in zip(field, rate(finishers, str(deal)), strict=True):
                skills[player] = skill
    assert correlation(range(200), [skill.mu for skill in skills]) > 0.9


@pytest.mark.parametrize("kinds", [["novice"], ["novice", "casual"], list(BOT_SKILLS)])
def test_beating_bots_lifts_nobody_past_the_strongest_of_them(kinds):
    skill, bots = Skill(), [Finisher(2, BOT_SKILLS[kind], is_bot=True) for kind in kinds]
    for win in range(300):
        new, *of_bots = rate([Finisher(1, skill), *bots], str(win))
        skill = new or skill
        assert of_bots == [None] * len(bots)
    assert skill.mu == max(Skill().mu, *(each.skill.mu for each in bots))


def test_a_rating_is_provisional_at_first_and_then_goes_on_the_ladder(
    players, events, client, monkeypatch
):
    ratings()
    assert client.get("/api/v1/ladder").json() == {
        "entries": [],
        "pages": 1,
        "provisional": 5,
        "me": None,
    }
    assert "Provisional, after 3 of the 10" in client.get(f"/players/{players[1].pk}/").text
    for module in ("ladder", "models"):
        monkeypatch.setattr(f"leaderboard.ratings.{module}.SETTLED_AFTER", 2)
    sheet = signed_in(players[0]).get("/api/v1/ladder").json()
    assert [(e["rank"], e["name"]) for e in sheet["entries"]] == list(
        enumerate(["Bob", "Cat", "Dan", "Eve"], 1)
    )
    assert (sheet["me"]["rank"], sheet["me"]["deals"]) == (None, 1)
    assert "Eve" in client.get("/ladder/").text


@pytest.mark.parametrize(
    "change", ["disqualified", "banned", "marked as a bot", "deleted", "merged"]
)
def test_every_rating_follows_a_change_to_an_old_result_as_a_rebuild_would(players, events, change):
    ann, *_, eve = players
    before, eves = ratings(), values([eve])
    assert rebuilt() == before
    staff, racer = (
        new_player(is_staff=True, is_superuser=True),
        entrants.racer_of(events[0], ann.pk),
    )
    if change == "disqualified":
        moderation.disqualify(staff, racer, "Cheating")
    elif change == "banned":
        ann.is_active = False
        ann.save()
    elif change == "marked as a bot":
        ann.is_bot = True
        ann.save()
    elif change == "deleted":
        ann.delete()
    else:
        signed_in(ann).post("/accounts/login/", {"login": "Eve", "password": PASSWORD})
    after = ratings()
    assert values([eve]) != eves
    assert not Rating.objects.filter(player__name="Ann").exists()
    assert ladder.rung_of(eve.pk).deals == 2 + (change == "merged")
    assert rebuilt() == after

    if change == "disqualified":
        moderation.approve(staff, racer, moderation.ruling_on(racer))
        assert ratings() == before


def test_a_visiting_program_is_neither_rated_nor_a_rival(players, noon):
    programs = [new_player(is_bot=True) for _ in range(3)]
    played_event(noon, [players[0], *programs])
    assert (ratings(), Race.objects.get().racers.filter(rank=1).count()) == (set(), 1)


def test_a_held_game_counts_as_last_until_a_moderator_rules_on_it(players, noon, settings):
    settings.HOLD_UNDER_MS = 3_600_000
    event = played_event(noon, players[:1])
    racer = entrants.racer_of(event, players[0].pk)
    ratings()
    assert (racer.verdict, values(players[:1])[0] < 1500) == ("held", True)
    moderation.approve(new_player(is_staff=True, is_superuser=True), racer)
    ratings()
    assert values(players[:1])[0] > 1500
