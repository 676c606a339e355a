import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.play.new_games import start_daily
from leaderboard.boards import pages
from leaderboard.boards.daily import Board
from leaderboard.templatetags.boards import clock
from tests.support.games import new_player, play, ranked_game

API = "/api/v1/days/today/leaderboard"


@pytest.fixture
def games(day, noon):
    return [
        ranked_game(noon, ["finish"], 0.5, "quit at once"),
        ranked_game(noon, ["x4", "finish"], 20.09, "level"),
        ranked_game(noon, ["x4", "finish"], 20.01, "also level"),
        ranked_game(noon, ["x4", "finish"], 20.1, "a tenth slower"),
        ranked_game(noon, ["d", "u", "x4", "finish"], 5, "<b>peeker</b>"),
    ]


def rows(reply):
    return [(entry["rank"], entry["name"]) for entry in reply.json()["entries"]]


def test_fewest_cards_then_least_time_and_equals_share_a_rank(client, games):
    assert rows(client.get(API)) == [
        (1, "<b>peeker</b>"),
        (2, "level"),
        (2, "also level"),
        (4, "a tenth slower"),
        (5, "quit at once"),
    ]


def test_the_no_peeking_view_ranks_among_itself(client, games):
    assert [rank for rank, _ in rows(client.get(API, {"view": "no-peeking"}))] == [1, 1, 3, 4]
    assert "peeker" not in client.get("/leaderboard/", {"view": "no-peeking"}).text


def test_every_page_and_route_gives_the_same_rank(client, day, games, monkeypatch):
    expected = rows(client.get(API))
    monkeypatch.setattr(pages, "PAGE_SIZE", 2)  # the tie falls across two pages
    assert [row for page in (1, 2, 3) for row in rows(client.get(API, {"page": page}))] == expected

    for game in games:
        rank = next(rank for rank, name in expected if name == game.player.name)
        assert Board(day.date).entry_of(game).rank == rank
        client.force_login(game.player)
        assert f"ranked {rank} of 5" in client.get("/").text
        page = client.get("/leaderboard/").text
        assert re.findall(r'class="mine">\s*<td><span[^>]*>(\d+)', page) == [str(rank)]


def test_a_name_is_only_ever_text(client, games):
    for page in ("/", "/leaderboard/"):
        assert "&lt;b&gt;peeker&lt;/b&gt;" in client.get(page).text


def test_your_row_comes_with_its_neighbours_from_any_other_page(client, games, monkeypatch):
    everyone = client.get(API).json()["entries"]
    monkeypatch.setattr(pages, "PAGE_SIZE", 1)
    for game in games:
        at = [entry["player"] for entry in everyone].index(game.player_id)
        client.force_login(game.player)
        sheet = client.get(API, {"page": 2 if at == 0 else 1}).json()
        assert (sheet["me"], sheet["around"]) == (everyone[at], everyone[max(at - 2, 0) : at + 3])


def test_the_histogram_counts_the_field_of_each_view(client, games):
    for view, winners in [("everyone", 4), ("no-peeking", 3)]:
        sheet = client.get(API, {"view": view}).json()
        assert sheet["histogram"] == [
            {"cards_left": 51, "players": winners},
            {"cards_left": 52, "players": 1},
        ]


def test_your_own_result_shows_at_once_as_verifying(client, day):
    game = start_daily(new_player())
    play(game, ["x4", "finish"])
    assert "51 cards left" not in client.get("/leaderboard/").text
    client.force_login(game.player)
    for page in ("/", "/leaderboard/"):
        assert re.search(r"51 cards left in 0:00.0.</strong>\s*Verifying", client.get(page).text)


@pytest.mark.parametrize("path", ["/", "/leaderboard/", API, "/standings/", "/profile/"])
def test_more_results_take_no_more_queries(client, games, noon, monkeypatch, path):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert client.get(path).status_code == 200
        return len(captured)

    def add_players():
        for seconds in range(4):
            ranked_game(noon, ["x4", "finish"], seconds)

    add_players()
    monkeypatch.setattr(pages, "PAGE_SIZE", 7)
    client.force_login(games[0].player)
    before = queries()
    add_players()
    assert queries() == before


def test_a_past_day_keeps_its_board(client, day, games, noon):
    noon.shift(timedelta(days=3))
    assert rows(client.get(API)) == []
    assert f"/leaderboard/{day.date}/" in client.get("/leaderboard/").text
    assert "a tenth slower" in client.get(f"/leaderboard/{day.date}/").text


@pytest.mark.parametrize(
    ("date", "query", "cause"),
    [
        ("soon", {}, "not a date"),
        ("2031-02-30", {}, "not a date"),
        ("2031-W20-3", {}, "not a date"),
        ("2031-05-15", {}, "come yet"),
        ("0001-01-01", {}, "no challenge"),
        ("today", {"page": 0}, "no such page"),
        ("today", {"page": 10**30}, "no such page"),
        ("today", {"page": "two"}, "page"),
        ("today", {"view": "mine"}, "view"),
    ],
)
def test_a_bad_date_page_or_view_is_explained(client, day, date, query, cause):
    for path in (f"/api/v1/days/{date}/leaderboard", f"/leaderboard/{date}/"):
        reply = client.get(path, query)
        assert reply.status_code in (404, 422)
        assert cause in reply.text


@pytest.mark.parametrize(
    ("ms", "shown"),
    [(0, "0:00.0"), (59_900, "0:59.9"), (127_400, "2:07.4"), (3_727_400, "1:02:07.4")],
)
def test_times_are_shown_to_a_tenth(ms, shown):
    assert clock(ms) == shown
