"""The Bots view of a day's board, and the owners of named bots."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.play.tasks import expert_plays
from leaderboard.boards import pages
from leaderboard.boards.daily import Board
from leaderboard.models import View
from leaderboard.tasks import verify
from tests.support.games import new_player, next_day, ranked_game, signed_in

API = "/api/v1/days/today/leaderboard"


def bots_game(clock, seconds, name="", **fields):
    return ranked_game(clock, ["finish"], seconds, player=new_player(name, is_bot=True, **fields))


def all_ranks(client, view):
    numbers = range(1, client.get(API, {"view": view}).json()["pages"] + 1)
    sheets = [client.get(API, {"view": view, "page": page}).json() for page in numbers]
    return [row["rank"] for sheet in sheets for row in sheet["entries"]]


@pytest.mark.parametrize("page_size", [1, 2, 100])
def test_bots_and_people_each_rank_among_themselves(client, day, noon, monkeypatch, page_size):
    monkeypatch.setattr(pages, "PAGE_SIZE", page_size)
    for seconds in (1, 35):
        ranked_game(noon, ["finish"], seconds)
    games = [bots_game(noon, seconds) for seconds in (2, 31, 31, 40, 700)]
    assert all_ranks(client, "bots") == [1, 2, 2, 4, 5]
    assert all_ranks(client, "everyone") == [1, None, None, None, 2, None, None]
    assert [Board(day, View.BOTS).entry_of(game).rank for game in games] == [1, 2, 2, 4, 5]


def test_it_has_the_expert_and_a_bots_own_row_but_never_a_persons(day, noon, eager_tasks):
    expert_plays()
    verify()
    person, bot = ranked_game(noon, ["finish"], 1, "Ann").player, bots_game(noon, 2).player
    bots_game(noon, 1, "Ranked as a person", is_demo=True)
    sheet = signed_in(bot).get(API, {"view": "bots"}).json()
    assert (sheet["players"], sheet["expert"]["rank"], sheet["me"]["rank"]) == (2, 1, 2)
    assert [bar["players"] for bar in sheet["histogram"]] == [1, 1]
    sheet = signed_in(person).get(API, {"view": "bots"}).json()
    assert (sheet["me"], sheet["around"]) == (None, [])
    page = signed_in(person).get("/leaderboard/?view=bots").text
    assert ("2 bots" in page, "<bdi>Ann</bdi>" in page) == (True, False)


def test_an_empty_view_says_so(client, day, noon):
    ranked_game(noon, ["finish"], 1)
    assert "No bot is ranked yet." in client.get("/leaderboard/?view=bots").text
    next_day(noon)
    assert "No bot was ranked." in client.get(f"/leaderboard/{day.date}/?view=bots").text


def test_its_rows_are_found_without_passing_peoples(day, noon):
    bots_game(noon, 1)
    with CaptureQueriesContext(connection) as captured:
        Board(day, View.BOTS).entries(0, 100)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # it would read so small a table whole
            cursor.execute("SET LOCAL enable_seqscan = off")
        cursor.execute(f"{connection.ops.explain_query_prefix()} {captured[-1]['sql']}")
        assert "board_bots" in str(cursor.fetchall())


def test_a_named_bot_shows_its_owner_and_its_record(client, day, noon):
    owner = new_player("<Ann>")
    bot = bots_game(noon, 1, "Deep Ace", owner=owner).player
    idle = new_player("Idle", is_bot=True, owner=owner)
    next_day(noon)
    ranked_game(noon, ["finish"], 1, player=bot)
    bots_game(noon, 2)

    shown = {"player": owner.pk, "name": "<Ann>"}
    assert [row["owner"] for row in client.get(API).json()["entries"]] == [shown, None]
    profile = client.get(f"/api/v1/players/{bot.pk}").json()
    assert (profile["owner"], profile["games"], profile["current_streak"]) == (shown, 2, 2)
    link = f'by <a href="/players/{owner.pk}/"><bdi>&lt;Ann&gt;</bdi></a>'
    for path in ("/leaderboard/", "/leaderboard/?view=bots", f"/players/{bot.pk}/"):
        assert link in client.get(path).text
    assert f"/leaderboard/{day.date}/?view=bots" in client.get(f"/players/{bot.pk}/").text
    assert list(client.get(f"/players/{owner.pk}/").context["bots"]) == [bot, idle]
    assert client.get(f"/players/{idle.pk}/").status_code == 200


def test_a_banned_owner_or_bot_is_not_named(client, day, noon):
    owner = new_player("Rude name", is_active=False)
    bot = bots_game(noon, 1, owner=owner).player
    for path in (API, "/leaderboard/?view=bots", f"/players/{bot.pk}/"):
        assert "Rude name" not in client.get(path).text
    person = ranked_game(noon, ["finish"], 1).player
    new_player("Rude bot", is_bot=True, owner=person, is_active=False)
    assert "Rude bot" not in client.get(f"/players/{person.pk}/").text
