"""What a game has earned: its accuracy wherever that shows, and the ending panel's summary."""

import pytest

from game.bot import Novice
from game.deals.models import Day
from game.engine import STANDARD, parse_deck
from game.play.new_games import start_daily, start_practice, start_retry
from game.play.tasks import expert_plays
from leaderboard.tasks import verify
from tests.support.decks import HARD, UNWINNABLE, WINNABLE, best_line, line_of, losing_line
from tests.support.games import new_player, next_day, play, ranked_game, signed_in

EXPERTS, NOVICES = line_of(HARD), line_of(HARD, Novice("a"))


@pytest.fixture
def hard_day(day):
    Day.objects.update(deck=HARD)


def get(game, part):
    return signed_in(game.player).get(f"/api/v1/games/{game.public_id}/{part}").json()


def test_accuracy_shows_everywhere_and_leaves_the_rank_to_cards_and_time(hard_day, client, noon):
    careful = ranked_game(noon, EXPERTS, 90)
    second_try = ranked_game(noon, [*NOVICES, *["u"] * len(NOVICES), *EXPERTS], 60)
    gave_up = ranked_game(noon, ["finish"], 1)
    entries = client.get("/api/v1/days/today/leaderboard").json()["entries"]
    first, second, third = ((row["rank"], row["accuracy"]) for row in entries)
    assert (first[0], first[1] < 90, second, third) == (1, True, (2, 100), (3, None))
    assert f"<td class=accuracy>{first[1]}%" in client.get("/leaderboard/").text

    for game, accuracy in [(second_try, first[1]), (careful, 100), (gave_up, None)]:
        assert {get(game, part)["accuracy"] for part in ("result", "summary")} == {accuracy}
        assert (f"{accuracy}% accuracy" in get(game, "share")["text"]) == (accuracy is not None)
        profile = client.get(f"/api/v1/players/{game.player_id}").json()
        assert profile["average_accuracy"] == profile["days"][0]["accuracy"] == accuracy
        chart = client.get(f"/players/{game.player_id}/").text
        assert (f"oldest first: {accuracy}." in chart) == (accuracy is not None)


def test_a_daily_has_points_once_verified_and_the_experts_time(hard_day, noon):
    expert_plays()
    verify()
    game = start_daily(new_player())
    assert "no ending yet" in get(game, "summary")["detail"]
    play(game, EXPERTS)
    assert get(game, "summary")["points"] is None
    verify()
    found = get(game, "summary")
    assert (found["points"], found["accuracy"], found["personal_best"]) == (25, 100, False)
    assert found["expert"] == {"cards_left": 4, "time_ms": 1500 * len(EXPERTS)}
    assert signed_in(new_player()).get(f"/api/v1/games/{game.public_id}/summary").status_code == 404


def test_a_personal_best_beats_every_earlier_daily(day, noon):
    player, bests = new_player(), []
    win, loss = best_line(WINNABLE), losing_line(WINNABLE)
    for actions, seconds in [(loss, 50), (win, 90), (win, 90), (loss, 10), (win, 80)]:
        game = ranked_game(noon, actions, seconds, player=player)
        bests.append(get(game, "summary")["personal_best"])
        next_day(noon)
    assert bests == [False, True, False, False, True]


def test_in_practice_a_repeated_deal_or_help_is_no_personal_best(db, noon):
    def practised(deck, actions, hint=False):
        game = start_practice(player, STANDARD, parse_deck(deck))
        if hint:
            route = f"/api/v1/games/{game.public_id}/advice"
            signed_in(player).post(route, {"kind": "hint"}, "application/json")
        return play(game, actions).game

    player = new_player()
    first = practised(UNWINNABLE, ["finish"])
    again = play(start_retry(first), best_line(UNWINNABLE)).game
    helped = practised(HARD, EXPERTS, hint=True)
    fresh = practised(WINNABLE, best_line(WINNABLE))
    found = [get(game, "summary") for game in (first, again, helped, fresh)]
    assert [each["personal_best"] for each in found] == [False, False, False, True]
    assert [each["helped"] for each in found] == [False, False, True, False]
    assert found[3]["expert"] == {"cards_left": 16, "time_ms": None}
