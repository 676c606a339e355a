"""Results that are judged before the transaction that stores them."""

import pytest

from game.play.models import Game
from leaderboard.tasks import verify
from leaderboard.verification import sightings
from leaderboard.verification.rechecks import disqualify_results, recheck, verify_again
from tests.support.costs import count_queries
from tests.support.decks import WINNABLE, losing_line
from tests.support.games import new_player, play, ranked_game


@pytest.fixture
def game(day, noon):
    return ranked_game(noon, losing_line(WINNABLE), 1)


def end_again(game, times=1):
    play(game, ["u", losing_line(WINNABLE)[-1]] * times)
    verify()


def statuses(game):
    return set(game.results.values_list("status", flat=True))


def test_a_ruling_made_during_the_replay_stands(game):
    ahead = recheck(game)
    disqualify_results(game, "Copied")
    verify_again(game, ahead)
    assert statuses(game) == {"disqualified"}


def test_an_ending_recorded_during_the_replay_is_judged_too(game):
    disqualify_results(game, "Copied")
    ahead = recheck(game, disqualified_for="")
    end_again(game)
    verify_again(game, ahead, disqualified_for="")
    assert (game.results.count(), statuses(game)) == (2, {"verified"})


def test_so_is_a_game_that_has_passed_to_someone_who_saw_its_deck(day, noon):
    sightings.record(staff := new_player(), [day])
    game = ranked_game(noon, ["finish"], 1)
    ahead = recheck(game)
    Game.objects.update(player=staff)
    verify_again(game, ahead)
    assert statuses(game) == {"rejected"}


def test_hundreds_of_endings_take_no_more_queries_than_two(game):
    queries = []
    for more in (1, 250):
        end_again(game, more)
        disqualify_results(game, "Copied")
        queries.append(count_queries(lambda: verify_again(game, disqualified_for="")))
    assert (queries[1], statuses(game)) == (queries[0], {"verified"})
