"""The header's four places, and the ways from the daily and the help page to puzzles."""

import re

import pytest
from django.urls import URLResolver, get_resolver

from acesup_site.templatetags.navigation import PLACES
from game.analysis import Theme
from game.play.new_games import start_daily
from game.puzzles.attempts import start_lesson, start_puzzle
from game.puzzles.dailies import dailies_of, ensure_dailies
from game.puzzles.outcomes import note_help
from game.puzzles.records import dailies_tried
from tests.support.costs import count_queries
from tests.support.games import new_player, next_day, play, ranked_game, signed_in

#: Pages about the site or a player, and what is no page.
NO_PLACE = re.compile(
    r"(account|discord|openid_connect|provider)(_.*)?|.*(_csv|feed)"
    r"|help|page|profile|report_player|tokens|join"
    r"|own_data|set_language|manifest|accent|site_picture|event_calendar"
)


def marked(page):
    """The header's and the sections' links that are marked as current."""
    navs = "".join(re.findall(r'(?s)<nav class="(?:places|sections)".*?</nav>', page.text))
    return re.findall(r'aria-current="(\w+)">(?:<svg.*?</svg>)?([^<]+)', navs)


def routes(patterns):
    for each in patterns:
        if not isinstance(each, URLResolver):
            yield each.name
        elif not each.namespace:
            yield from routes(each.url_patterns)


def test_every_page_of_play_has_one_place():
    named = set(routes(get_resolver().url_patterns)) - {None}
    placed = [route for place in PLACES for route in (place.route, *place.pages)]
    assert sorted(placed) == sorted(name for name in named if not NO_PLACE.fullmatch(name))


@pytest.mark.parametrize(
    ("path", "current"),
    [
        ("/", [("page", "Daily"), ("page", "Today")]),
        ("/archive/", [("true", "Daily"), ("page", "Archive")]),
        ("/practice/history/", [("true", "Daily")]),
        ("/puzzles/lessons/move/", [("true", "Puzzles")]),
        ("/events/", [("true", "Live"), ("page", "Events")]),
        ("/leagues/", [("true", "Boards")]),
        ("/help/", []),
        ("/nothing/", []),
    ],
)
def test_a_page_marks_its_place(client, day, path, current):
    assert marked(client.get(path)) == current


def test_a_review_belongs_where_its_game_was_played(day):
    game = start_daily(new_player())
    play(game, ["finish"])
    page = signed_in(game.player).get(f"/games/{game.public_id}/review/")
    assert marked(page) == [("true", "Daily")]


@pytest.mark.parametrize(
    ("front", "others"),
    [
        ("/", ["/practice/", "/archive/", "/help/"]),
        ("/races/", ["/events/"]),
        ("/leaderboard/", ["/standings/week/", "/leagues/", "/ladder/"]),
    ],
)
def test_a_places_front_page_leads_to_its_others(client, day, front, others):
    assert set(others) <= set(re.findall(r'href="(.*?)"', client.get(front).text))


def test_the_header_costs_no_query(client, db):
    assert count_queries(client.get, "/help/") == 0


def test_each_theme_has_a_tip_that_leads_to_its_lesson(client, db):
    lessons = re.findall(r'href="/puzzles/lessons/(.*?)/"', client.get("/help/").text)
    assert sorted(lessons) == sorted(Theme)


def test_the_home_page_leads_to_puzzles_once_the_daily_has_an_ending(day):
    game = start_daily(new_player())
    client = signed_in(game.player)
    assert "Today’s puzzles" not in client.get("/").text
    play(game, ["finish"])
    assert "Three to solve" in client.get("/").text
    for says in ["tried 1 of the three", "tried 2 of the three", "More puzzles"]:
        assert "Today’s puzzles" in client.get("/").text
        table = client.post("/puzzles/daily/", follow=True)
        assert says not in client.get("/").text
        note_help(table.context["game"], is_solution=False)
        assert says in client.get("/").text
    assert "Today’s puzzles" not in client.get("/").text


def test_yesterdays_puzzles_and_other_players_leave_todays_untried(day, noon):
    ensure_dailies(day.date)
    player = ranked_game(noon, ["finish"], 60).player
    note_help(start_puzzle(player, dailies_of(None, day.date)[0].puzzle).game, False)
    assert count_queries(dailies_tried, player.pk, day.date) == 1
    assert dailies_tried(player.pk, day.date) == 1
    assert dailies_tried(new_player().pk, day.date) == 0
    assert dailies_tried(player.pk, next_day(noon).date) == 0


def test_the_first_lesson_is_offered_until_a_whole_deal_is_begun(client, day):
    link, player = 'href="/puzzles/lessons/discard/"', new_player()
    assert link in client.get("/").text
    start_lesson(player, "discard")
    assert link in signed_in(player).get("/").text
    start_daily(player)
    assert link not in signed_in(player).get("/").text
