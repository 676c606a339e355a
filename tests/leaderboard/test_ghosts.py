import re

from game.deals import calendar
from game.engine import STANDARD
from game.play.new_games import start_daily, start_practice
from game.play.tasks import expert_plays
from leaderboard.leagues import membership
from leaderboard.tasks import verify
from tests.support.games import new_player, next_day, play, ranked_game, signed_in

GHOSTS = "/api/v1/days/today/ghosts/"


def test_a_ghost_is_a_pace_in_steps_too_coarse_to_show_moves(client, day, noon, eager_tasks):
    assert client.get(f"{GHOSTS}leader").json() == {"detail": "Nobody is ranked yet."}
    game = start_daily(new_player("Ann"))
    for seconds, actions in [(6, ["x4"]), (1, ["d", "x4"]), (5, ["x3"]), (0.5, ["finish"])]:
        noon.shift(seconds)
        play(game, actions)
    expert_plays()
    verify()
    assert client.get(f"{GHOSTS}leader").json() == {
        "name": "Ann",
        "bot": False,
        "cards_left": 49,
        "time_ms": 12_500,
        "step_ms": 5000,
        "pace": [52, 52, 50],
    }
    assert client.get(f"{GHOSTS}expert").json()["bot"]


def test_only_a_league_mate_can_be_chosen_by_number(client, day, noon):
    me, mate = new_player(), ranked_game(noon, ["finish"], 1, "Mate").player
    for who in (mate.pk, "oracle", 10**30, "²"):
        assert signed_in(me).get(f"{GHOSTS}{who}").status_code == 404
    membership.join(membership.create(me, "Ours"), mate)
    assert signed_in(me).get(f"{GHOSTS}{mate.pk}").json()["name"] == "Mate"
    assert "ghost-choice" not in signed_in(me).get("/").text  # on a first visit
    start_practice(me, STANDARD)
    assert f'<option value="{mate.pk}">Mate' in signed_in(me).get("/").text
    assert client.get(f"{GHOSTS}{mate.pk}").status_code == 404


def test_a_game_that_runs_past_midnight_keeps_its_own_days_ghost(day, noon):
    ranked_game(noon, ["finish"], 1, "Yesterday's leader")
    late = start_daily(new_player())
    noon.move_to(calendar.ends_at(day.date))
    next_day(noon, 0)
    ranked_game(noon, ["finish"], 1, "Today's leader")
    client = signed_in(late.player)
    url = re.search(r'id="ghost".*data-url="(.*?)"', client.get(late.get_absolute_url()).text)[1]
    assert client.get(f"{url}leader").json()["name"] == "Yesterday's leader"
