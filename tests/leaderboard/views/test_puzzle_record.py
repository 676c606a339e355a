"""The puzzles' section of a profile."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from game.play.new_games import start_daily
from game.puzzles.attempts import start_lesson
from game.puzzles.models import Attempt, Puzzle, Run
from game.puzzles.records import RECENT, record_of
from tests.support.costs import count_queries
from tests.support.games import new_player, play, signed_in

OUTCOMES = {"+": "solved", "-": "missed", "?": "helped", ".": ""}


@pytest.fixture
def player(day):
    return new_player()


def tried(player, themes, outcomes, is_first=True):
    """A try for each sign in ``outcomes``. Those that are rated count up from 1000."""
    for sign in outcomes:
        number = Puzzle.objects.count()
        puzzle = Puzzle.objects.create(code=number, themes=themes, first_rating=0, rating=0)
        is_rated = is_first and sign in "+-"
        Attempt.objects.create(
            player=player,
            puzzle=puzzle,
            is_first=is_first,
            outcome=OUTCOMES[sign],
            decided_at=timezone.now() + timedelta(seconds=number) if sign != "." else None,
            **({"rating": 1000 + number, "deviation": 200} if is_rated else {}),
        )


def section(client, path="/profile/"):
    found = re.findall(r'(?s)<section id="puzzles".*?</section>', client.get(path).text)
    assert len(found) <= 1
    return "".join(found)


def weakest(player):
    score = record_of(player.pk).weakest
    return score and (score.lesson.name, score.solved, score.tries)


def test_only_decided_first_tries_count(player):
    tried(player, "lone-card", "++-?.")
    tried(player, "lone-card", "++", is_first=False)
    tried(new_player(), "lone-card", "+")
    record = record_of(player.pk)
    assert (record.solved, record.first_tries, record.skill.shown) == (2, 4, 1002)


def test_the_weakest_theme_needs_a_few_tries_and_a_miss(player):
    tried(player, "lone-card", "--")
    tried(player, "which-card", "+++")
    assert weakest(player) is None
    tried(player, "which-card", "-")
    assert weakest(player) == ("which-card", 3, 4)
    tried(player, "which-column lone-card", "+")
    assert weakest(player) == ("lone-card", 1, 3)


def test_a_long_history_costs_no_more_queries_and_its_old_misses_are_forgotten(player):
    tried(player, "lone-card", "---")
    client = signed_in(player)
    cost = count_queries(client.get, "/profile/")
    tried(player, "which-card", "+" * RECENT)
    assert count_queries(client.get, "/profile/") == cost
    assert weakest(player) is None
    assert section(client).count("<circle") == 60


def test_a_player_of_puzzles_alone_sees_their_record_and_can_practise(player):
    tried(player, "keep-a-discard", "+--+---")
    Run.objects.create(player=player, solved=12, ended=True)
    text = section(signed_in(player))
    assert re.findall("<dd>(.*?)</dd>", text) == ["1006", "2", "12"]
    assert "oldest first: 1000, 1001, 1002, 1003, 1004, 1005, 1006." in text
    assert "You solved 2 of 7" in text
    assert 'href="/puzzles/lessons/keep-a-discard/"' in text
    assert re.search('action="/puzzles/next/".*name="theme" value="keep-a-discard"', text)


def test_others_see_the_figures_but_no_weakness_and_no_invitation(client, player):
    start_daily(player)
    path = f"/players/{player.pk}/"
    assert section(client, path) == ""
    assert "Try a puzzle" in section(signed_in(player))
    tried(player, "lone-card", "---")
    assert "<circle" in section(client, path)
    assert "lone-card" not in section(client, path)


def test_help_at_every_try_leaves_no_rating(player):
    tried(player, "lone-card", "?")
    text = section(signed_in(player))
    assert re.findall("<dd>(.*?)</dd>", text) == ["\N{EN DASH}", "0", "\N{EN DASH}"]
    assert "<svg" not in text


def test_a_puzzles_game_is_no_daily_and_no_practice(player):
    game = start_lesson(player, "discard").game
    assert play(game, ["x2"]).version == 1
    client = signed_in(player)
    profile = client.get("/profile/").context
    assert (profile["profile"].games, profile["profile"].wins) == (0, 0)
    assert profile["practice"] == {"games": 0, "wins": 0}
    history = client.get("/practice/history/").context
    assert (history["games"], history["levels"]) == ([], [])
    assert client.get("/practice/").context["unfinished"] is None
    assert not client.get("/").context["has_played"]
