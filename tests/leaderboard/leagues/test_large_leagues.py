"""A league with as many members as it takes."""

import sqlite3

import pytest
from django.db import connection

from game.players.models import Player
from leaderboard.leagues import membership
from leaderboard.leagues.consumers import LeagueConsumer, _Topic
from leaderboard.leagues.models import League, Membership
from leaderboard.models import Total
from tests.support.costs import count_queries
from tests.support.events import new_event
from tests.support.games import new_player, ranked_game, signed_in


@pytest.fixture
def owner(day, noon):
    return ranked_game(noon, ["finish"], 1, "Owner").player


@pytest.fixture
def league(owner):
    return membership.create(owner, "Company")


@pytest.fixture
def few_variables(db):
    """As in the oldest SQLite that Django supports."""
    if connection.vendor != "sqlite":
        yield
        return
    before = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)
    yield
    connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, before)


def fill(league):
    names = (f"Member {number}" for number in range(2, membership.MOST_MEMBERS + 1))
    players = Player.objects.bulk_create(
        Player(username=name, name=name, name_folded=name, name_shape=name) for name in names
    )
    Membership.objects.bulk_create(Membership(league=league, player=each) for each in players)
    Total.objects.bulk_create(
        Total(player=each, period="2031-05", points=1, days=1, wins=0) for each in players
    )
    return players


def test_every_page_holds_a_full_league_with_no_more_queries(league, owner, few_variables):
    client, home, event = signed_in(owner), league.get_absolute_url(), new_event(league=league)
    boards = ["/leaderboard/", "/standings/month/", "/api/v1/days/today/leaderboard"]
    paths = [f"{each}?league={league.public_id}" for each in [*boards, "/api/v1/standings/month"]]
    paths += [home, f"{home}days/today.csv", f"{home}standings/month.csv", event.get_absolute_url()]

    def visit(path):
        assert client.get(path).status_code == 200

    alone = [count_queries(visit, path) for path in paths]
    fill(league)
    for path, before in zip(paths, alone, strict=True):
        assert count_queries(visit, path) <= before
    assert len(client.get(f"{home}standings/month.csv").text.splitlines()) == 1 + 1000
    assert client.get(f"{paths[3]}&page=10").json()["entries"][-1]["name"] == "Member 1000"
    assert "It takes 1,000 players." in signed_in(new_player()).post(league.invitation_path).text


def test_its_feed_reads_it_once_for_all_who_watch(league, few_variables, django_assert_num_queries):
    topics = {_Topic(league.public_id, each.pk): frozenset() for each in fill(league)}
    with django_assert_num_queries(5):
        states = LeagueConsumer.feed._read(topics)
    assert {(*state.fields, state.fields["members"]) for state in states.values()} == {
        ("revision", "members", 1000)
    }


def test_members_come_in_pages_from_which_anyone_can_leave_or_be_removed(league, owner):
    last, home = fill(league)[-1], league.get_absolute_url()
    first_page = signed_in(last).get(home).text
    assert ("1000 members" in first_page, "Member 101<" in first_page) == (True, False)
    assert 'data-opens="leave"' in first_page
    client, last_page = signed_in(owner), f"{home}?page=10"
    page = client.get(last_page).text
    assert (page.count('<dialog id="remove-'), f'id="remove-{last.pk}"' in page) == (100, True)
    assert client.post(last_page, {"remove": last.pk}).url == last_page
    for number in ("11", "x", "-1"):
        assert "999 members" in client.get(home, {"page": number}).text


def test_staff_can_rename_a_full_league(league, admin_client):
    fill(league)
    path = f"/admin/leagues/league/{league.pk}/change/"
    assert "memberships-0-id" not in admin_client.get(path).text
    admin_client.post(path, {"name": "Firm"})
    assert League.objects.get().name == "Firm"
