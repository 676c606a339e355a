"""Those who are done don't wait for bots, or for racers who have stopped playing."""

import pytest

from game.bot import Expert
from game.coach.assessments import accuracies
from game.engine import STANDARD, parse_start
from game.play.logs import load
from game.races.models import Race, Racer
from game.races.tasks import sweep
from tests.support.decks import losing_line
from tests.support.games import play

pytestmark = pytest.mark.usefixtures("eager_tasks")


def is_settled():
    sweep()
    return Race.objects.get().settled


def test_bots_are_played_out_at_their_own_times_once_the_people_are_done(people, noon, queued):
    code = people[0].post("races", bots=["expert"]).json()["id"]
    people[0].post(f"races/{code}/start")
    noon.shift(6)
    assert not is_settled()
    people[0].play(code, ["finish"])
    people[0].room(code)
    assert ("races.settle", Race.objects.get().pk) in queued
    assert is_settled()

    bot = Racer.objects.get(bot="expert")
    line = Expert().play(parse_start(bot.game.deck), STANDARD).moves
    assert load(bot.game).history.line() == list(line)
    assert (bot.rank, bot.time_ms) == (1, bot.script[-2][1] // 100 * 100)
    assert accuracies([bot.game]) == {bot.game_id: 100}


def test_someone_who_never_played_is_waited_for_30_seconds(people, race, noon):
    people[0].play(race, ["d", "finish"])
    noon.shift(29)
    people[1].room(race)
    assert not is_settled()
    noon.shift(1)
    assert is_settled()
    assert [racer["rank"] for racer in people[0].room(race)["racers"]] == [1, None]


def test_a_disconnected_racer_is_waited_for_30_seconds_and_scored_as_they_stand(people, race, noon):
    noon.shift(100)
    people[0].play(race, ["finish"])
    play(
        Racer.objects.latest("pk").game, ["d"]
    )  # with no request, which would count as being there
    noon.shift(29)
    assert not is_settled()
    noon.shift(1)
    assert is_settled()
    assert Racer.objects.filter(verdict="verified").count() == 2


def test_a_racer_who_is_there_has_a_minute_for_each_move_once_someone_is_done(people, race, noon):
    people[1].play(race, ["d"])
    noon.shift(100)
    assert not is_settled()
    people[0].play(race, ["finish"])
    for actions in (["d"], []):
        noon.shift(59)
        people[1].room(race)
        assert not is_settled()
        people[1].play(race, actions)
    noon.shift(1)
    assert is_settled()


def test_that_minute_starts_at_a_stuck_racers_finish_and_not_at_their_ending(people, race, noon):
    people[0].play(race, losing_line(people[0].game(race).deck))
    people[1].play(race, ["d"])
    noon.shift(100)
    people[0].play(race, ["finish"])
    noon.shift(59)
    people[1].room(race)
    assert not is_settled()
    noon.shift(1)
    assert is_settled()


def test_an_absent_racer_may_come_back_while_anyone_else_is_playing(people, lobby, noon):
    people[2].post(f"races/{lobby}/join")
    people[0].post(f"races/{lobby}/start")
    noon.shift(200)
    people[0].play(lobby, ["finish"])
    people[1].play(lobby, ["d"])
    assert not is_settled()
    assert people[2].play(lobby, ["d"]).version == 1
