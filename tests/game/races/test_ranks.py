"""A settled race's ranks and points, when its racers are ruled on, banned, merged or deleted."""

from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.db.models import F
from django.test import Client

from game.play.models import Ending
from game.players.models import Player
from game.races.models import Racer
from game.races.tasks import sweep
from leaderboard.reports.models import Report
from tests.support.admin_pages import Tab, new_moderator
from tests.support.games import PASSWORD

pytestmark = pytest.mark.usefixtures("eager_tasks")
RACERS = "/admin/races/racer/"


@pytest.fixture
def racers(people, lobby, noon):
    """Three people, in the order that they finished."""
    people[2].post(f"races/{lobby}/join")
    people[0].post(f"races/{lobby}/start")
    noon.shift(5)
    for person in people[:3]:
        noon.shift(1)
        person.play(lobby, ["d"] * 10 + ["u"] * 10 + ["finish"])
    sweep()
    return list(Racer.objects.order_by("pk"))


@pytest.fixture
def standing(people, lobby):
    def ranks_and_scores():
        room = people[2].room(lobby)
        return [each["rank"] for each in room["racers"]], [m["score"] for m in room["members"]]

    return ranks_and_scores


@pytest.fixture
def moderator(people):
    return new_moderator()


def tab(moderator, racer):
    return Tab(moderator, f"{RACERS}{racer.pk}/change/")


def test_the_others_move_up_when_the_winner_is_deleted(people, racers, standing):
    assert standing() == ([1, 2, 3], [2, 1, 0])
    people[0].client.post("/accounts/delete/")
    assert standing() == ([1, 2], [1, 0])
    assert "Rank 2 of 2" in people[2].client.get("/profile/").text
    page = Client().get(racers[0].race.get_absolute_url())
    assert page.context["winners"] == [racers[1].player.name]


def test_someone_who_has_only_raced_is_renamed_banned_and_let_back(racers, standing, moderator):
    tab(moderator, racers[0]).press("rename", name="Polite")
    assert "Banned Polite" in tab(moderator, racers[0]).press("ban", reason="Abuse")
    assert standing() == ([None, 1, 2], [0, 2, 1])
    page = Client().get(f"/results/{racers[0].game.public_id}/report/", follow=True).text
    assert ("has banned this player" in page, "that player already" in page) == (True, True)
    tab(moderator, racers[0]).press("unban")
    assert standing() == ([1, 2, 3], [2, 1, 0])
    assert not Racer.objects.exclude(reason="").exists()


def test_a_held_result_is_disqualified_and_only_a_fresh_page_lifts_that(
    settings, request, standing, moderator
):
    settings.HOLD_UNDER_MS = 1000
    first = request.getfixturevalue("racers")[0]
    page, reason = tab(moderator, first), "x" * 200
    page.press("disqualify", reason=reason)
    assert "disqualified already" in page.press("disqualify", reason=reason)
    assert "has changed since" in page.press("approve")
    everyone = {"action": "approve", "_selected_action": [r.pk for r in Racer.objects.all()]}
    told = moderator.post(RACERS, everyone, follow=True).text
    assert ("2 of 3: Approved." in told, "1 of 3: It is disqualified" in told) == (True, True)
    assert standing() == ([None, 1, 2], [0, 2, 1])
    assert f"disqualified it: {reason}" in Client().get(first.race.get_absolute_url()).text

    page = tab(moderator, first)
    assert "Approved." in page.press("approve")
    assert "verified already" in page.press("approve")
    assert (standing(), LogEntry.objects.count()) == (([1, 2, 3], [2, 1, 0]), 4)


def test_a_report_disqualifies_and_approving_doesnt_rank_a_false_score(racers, standing, moderator):
    Client().post(f"/results/{racers[0].game.public_id}/report/", {"reason": "cheating"})
    page = Tab(moderator, f"/admin/reports/report/{Report.objects.get().pk}/change/")
    page.press("disqualify", reason="Copied")
    Ending.objects.filter(game=racers[0].game).update(cards_left=5)
    told = tab(moderator, racers[0]).press("approve")
    assert ("stays rejected" in told, "Approved." in told) == (True, False)
    assert standing() == ([None, 1, 2], [0, 2, 1])


def test_a_merge_leaves_one_rank_and_no_point_for_beating_yourself(people, racers, standing):
    people[1].client.post("/accounts/signup/", {"username": "Ann", "password1": PASSWORD})
    people[0].client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert standing() == ([1, None, 2], [1, 1])
    assert "First in 1 of 1 race" in people[0].client.get("/profile/").text


def test_a_banned_players_held_result_leaves_the_queue(racers, moderator):
    Racer.objects.update(verdict="held")
    tab(moderator, racers[0]).press("ban", reason="Abuse")
    assert "2 in races" in moderator.get("/admin/").text
    assert moderator.get(RACERS, {"needs": "held"}).context["cl"].result_count == 2


@pytest.mark.parametrize(
    ("cause", "ranks"), [("deleted", [1, 2, 3]), ("banned", [None, 1, 2]), ("merged", [1, None, 2])]
)
def test_an_upgrade_mends_stored_ranks(racers, cause, ranks):
    if cause == "deleted":
        Racer.objects.update(rank=F("rank") + 1)
    elif cause == "banned":
        Player.objects.filter(pk=racers[0].player.pk).update(is_active=False)
    else:
        racers[1].player.games.update(player=racers[0].player)
    import_module("game.races.migrations.0004_close_gaps_in_ranks").close_gaps(apps, None)
    assert [each.rank for each in Racer.objects.order_by("pk")] == ranks
