from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from game.play.models import Game
from game.players.models import Player
from game.puzzles.attempts import start_next, start_puzzle
from game.puzzles.models import Attempt, Puzzle
from game.puzzles.ratings import skill_of
from tests.support.games import new_player, signed_in
from tests.support.solving import MISS, SIGHTED, WIN, act, add_puzzle, solve


def ask(client, attempt, kind="hint", version=0):
    url = f"/api/v1/games/{attempt.game.public_id}/puzzle-help"
    return client.post(url, {"kind": kind, "version": version}, "application/json")


@pytest.mark.parametrize(("actions", "sign"), [(WIN, 1), (MISS, -1)])
def test_a_first_try_moves_both_ratings(player, actions, sign):
    attempt = start_puzzle(player, puzzle := add_puzzle(1000))
    act(attempt, actions)
    puzzle.refresh_from_db()
    assert sign * (skill_of(player.pk).rating - 1000) > -sign * (puzzle.rating - 1000) > 0
    assert (puzzle.tries, puzzle.solves) == (1, sign > 0)


def test_a_replay_is_unrated(player):
    act(start_puzzle(player, puzzle := add_puzzle()), MISS)
    before = skill_of(player.pk)
    replay = solve(start_puzzle(player, puzzle))
    assert (replay.is_first, replay.outcome, skill_of(player.pk)) == (False, "solved", before)
    assert Puzzle.objects.get().tries == 1


def test_a_bot_is_rated_but_moves_no_puzzle(db):
    attempt = solve(start_puzzle(new_player(is_bot=True), add_puzzle(1000)))
    assert (attempt.change > 0, Puzzle.objects.get().rating) == (True, 1000)


def test_a_puzzle_retired_during_a_try_rates_nobody(player):
    attempt = start_puzzle(player, add_puzzle())
    Puzzle.objects.update(retired=True)
    act(attempt, MISS)
    assert skill_of(player.pk) is None


@pytest.mark.parametrize("kind", ["hint", "solution"])
def test_help_before_a_miss_leaves_the_try_unrated(client, player, kind):
    attempt = start_puzzle(player, add_puzzle())
    assert ask(client, attempt, kind).json() == {"moves": WIN}
    solve(attempt)
    assert (attempt.outcome, attempt.saw_solution) == ("helped", kind == "solution")
    assert skill_of(player.pk) is None


def test_a_hint_stops_at_the_next_choice(client, player):
    attempt = start_puzzle(player, add_puzzle(position="AC JC / QS / AS KD KS / AH AD / -"))
    assert ask(client, attempt).json() == {"moves": ["x2", "m12"]}
    assert len(ask(client, attempt, "solution").json()["moves"]) > 2


def test_help_after_a_miss_does_not_undo_it(client, player):
    act(attempt := start_puzzle(player, add_puzzle()), MISS)
    assert ask(client, attempt, version=3).status_code == 409
    act(attempt, ["u"])
    assert ask(client, attempt, version=4).json() == {"moves": WIN[-1:]}
    assert solve(attempt).change < 0


def test_refused_help_costs_nothing(client, player):
    attempt = start_puzzle(player, add_puzzle())
    assert ask(client, attempt, version=1).status_code == 409
    assert ask(signed_in(new_player()), attempt).status_code == 404
    assert solve(attempt).outcome == "solved"


def test_no_other_route_tells_anything_of_a_puzzle(client, player):
    game = start_puzzle(player, add_puzzle(position=SIGHTED)).game.public_id
    for route in ("replay", "review", "summary", "share", "result"):
        assert client.get(f"/api/v1/games/{game}/{route}").status_code == 404, route
    for route, body in [("advice", {"kind": "hint", "version": 0}), ("retry", {"step": 0})]:
        reply = client.post(f"/api/v1/games/{game}/{route}", body, "application/json")
        assert reply.status_code == 404, route
    for page in (f"games/{game}/restart", f"games/{game}/review", f"replays/{game}"):
        assert client.get(f"/{page}/").status_code == 404, page


def test_the_next_is_near_your_rating_unseen_and_cannot_be_skipped(player):
    for rating in (600, 1000, 1400, 2000):
        add_puzzle(rating)
    add_puzzle(1000, retired=True)
    first = start_next(player)
    assert (first.puzzle.rating, first.puzzle.retired) == (1000, False)
    assert start_next(player) == first
    solve(first)
    assert start_next(player).puzzle.rating == 1400


def test_the_next_moves_on_from_a_puzzle_that_is_retired(player):
    add_puzzle(1000), add_puzzle(2000)
    Puzzle.objects.filter(pk=start_next(player).puzzle_id).update(retired=True)
    assert start_next(player).puzzle.rating == 2000


def test_a_theme_can_be_practised_until_it_runs_out(client, player):
    add_puzzle(1000)
    rare = add_puzzle(1900, themes="which-column lone-card")
    assert client.post("/puzzles/next/", {"theme": "lone-card"}).url == rare.get_absolute_url()
    solve(player.attempts.get())
    none_left = client.post("/puzzles/next/", {"theme": "lone-card"}, follow=True)
    assert "You have seen every such puzzle" in none_left.text
    assert client.post("/puzzles/next/", {"theme": "x"}).status_code == 404


def test_simultaneous_presses_start_one_attempt(transactional_db):
    player = new_player()
    for rating in range(950, 1050, 10):
        add_puzzle(rating)

    def press(_):
        try:
            return start_next(player).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(press, range(4)))) == Attempt.objects.count() == 1


def test_a_try_whose_game_was_cleared_starts_again_only_if_undecided(client, player):
    waiting, decided = (start_puzzle(player, add_puzzle()) for _ in range(2))
    act(decided, MISS)
    Game.objects.all().delete()
    assert "so it is unrated" in client.get(decided.get_absolute_url()).text
    assert "so it is unrated" not in client.get(waiting.get_absolute_url()).text
    assert start_puzzle(player, waiting.puzzle) == waiting
    assert not start_puzzle(player, decided.puzzle).is_first


def test_a_link_offers_its_puzzle_and_then_is_its_table(db):
    url, client = add_puzzle(position=SIGHTED).get_absolute_url(), Client()
    offer = client.get(url.upper().replace("PUZZLES", "puzzles")).text
    assert "ace of hearts, queen of hearts, king of clubs, 10 of hearts" in offer
    for button in ("next", "daily", "run", "mistakes"):
        assert client.get(f"/puzzles/{button}/").url == "/puzzles/"
    assert not Player.objects.filter(is_guest=True).exists()
    assert client.post(url).url == url
    game = Attempt.objects.get().game
    assert game.socket_path in client.get(url).text
    assert client.get(game.get_absolute_url()).url == url
    assert Client().get(game.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("method", ["get", "post"])
def test_an_unknown_or_retired_puzzle_has_a_clear_page(client, db, method):
    retired = getattr(client, method)(add_puzzle(retired=True).get_absolute_url())
    assert (retired.status_code, "This puzzle is retired" in retired.text) == (410, True)
    for code in ("nosuch", "%00", "é" * 300):
        unknown = getattr(client, method)(f"/puzzles/{code}/")
        assert (unknown.status_code, "No such puzzle" in unknown.text) == (404, True)
    assert not Attempt.objects.exists()
