"""A showdown's rounds in a room, with the clock in the test's hands."""

from datetime import timedelta

import pytest

from game.play.logs import load
from game.play.models import LogEntry
from game.races import tasks
from game.races.models import Race, Racer
from game.races.showdowns import dealer
from game.races.showdowns.rounds import read_rounds
from tests.support.decks import best_line
from tests.support.showdowns import act, by_round, play_out


@pytest.fixture
def showdown(people, lobby, noon):
    """The room, with an expert bot too, at the first instant of its first round."""
    people[0].post(f"races/{lobby}/settings", format="showdown")
    people[0].post(f"races/{lobby}/bots", bot="expert")
    people[0].post(f"races/{lobby}/start")
    noon.shift(5)
    return lobby


@pytest.fixture
def games(people, showdown):
    return [each.game(showdown) for each in people[:2]]


@pytest.fixture
def look(people, showdown):
    """Reading the room also does what is due in it."""

    def look():
        state = people[9].room(showdown)["showdown"]
        return state["round"], state["status"]

    return look


def deals_in(game):
    return game.log.filter(action="d").count()


def test_a_room_is_for_races_unless_it_asks_and_refuses_an_impossible_limit(people):
    assert people[0].post("races").json()["format"] == "race"
    room = people[0].post("races", format="showdown", round_seconds=30).json()
    assert (room["format"], room["round_seconds"], room["showdown"]) == ("showdown", 30, None)
    refused = people[0].post("races", format="showdown", round_seconds=1)
    assert (refused.status_code, "round_seconds" in refused.json()["detail"]) == (422, True)


def test_a_round_closes_when_every_person_is_ready_and_not_before(games, look, noon):
    act(games[0], ["d"])
    noon.shift(4)
    assert look() == (1, "open")
    act(games[1], ["d"])
    act(games[0], ["u"])
    assert look() == (1, "open")
    noon.shift(2)
    act(games[0], ["d"])
    assert look() == (2, "coming")
    assert [load(game).at_ms for game in games] == [6000, 4000]
    noon.shift(dealer.PAUSE)
    assert look() == (2, "open")


def test_an_idle_player_costs_two_limits_and_is_waited_for_again_once_they_act(games, look, noon):
    for number in (1, 2):
        act(games[0], ["d"])
        noon.shift(14.9)
        assert look() == (number, "open")
        noon.shift(0.1)
        assert look() == (number + 1, "coming")
        noon.shift(dealer.PAUSE)
    act(games[0], ["d"])
    assert look() == (4, "coming")
    assert (deals_in(games[1]), load(games[1]).at_ms) == (3, 30_000)

    noon.shift(dealer.PAUSE)
    act(games[1], ["d", "u"])
    act(games[0], ["d"])
    assert look() == (4, "open")


def test_rivals_show_only_as_the_last_closed_round_left_them(people, showdown, games, look, noon):
    def shown():
        room = people[1].room(showdown)
        return room["racers"], room["showdown"]["recap"], room["showdown"]["leaders"]

    left = 52
    for number, actions in enumerate(by_round(best_line(games[0].deck))[:5], 1):
        before = shown()
        end = act(games[0], actions)
        assert shown() == before
        act(games[0], ["d"])
        noon.shift(1)
        act(games[1], ["d"])
        racers, recap, leaders = shown()
        left = end.history.cards_left
        assert (racers[0]["cards_left"], racers[0]["round"]) == (left, number)
        assert sum(each["players"] for each in recap["choices"]) == recap["players"] == 3
        noon.shift(dealer.PAUSE)
    assert left < 52
    assert [(each["cards_left"], each["thought_ms"]) for each in leaders] == sorted(
        Racer.objects.values_list("cards_left", "thought_ms")
    )


@pytest.mark.parametrize("dies_in", ["bots.store_rounds", "Recap"])
def test_another_process_finishes_the_deal_of_one_that_died(
    games, look, noon, monkeypatch, dies_in
):
    noon.shift(15)
    with monkeypatch.context() as patch:
        patch.setattr(f"game.races.showdowns.dealer.{dies_in}", None)
        assert look() == (1, "closed")
    assert look() == (1, "closed")  # it may only be slow
    noon.shift(5)
    assert look() == (2, "coming")
    assert LogEntry.objects.filter(action="d").count() == 3
    assert [load(game).at_ms for game in games] == [15_000] * 2


def test_two_processes_that_find_a_round_due_deal_once(games, noon, monkeypatch):
    noon.shift(15)
    race = Race.objects.get()
    as_both_read_it = read_rounds([race.pk])
    dealer.advance_showdowns([race.pk])
    monkeypatch.setattr(dealer, "read_rounds", lambda races: as_both_read_it if races else {})
    dealer.advance_showdowns([race.pk])
    assert (Race.objects.get().round, [*map(deals_in, games)]) == (2, [1, 1])


def test_a_move_that_takes_the_deals_place_is_followed_by_the_deal(games, look, noon, monkeypatch):
    store, late = dealer.store, [["d"]]

    def store_after_the_move(steps):
        while late:
            act(games[0], late.pop())
        return store(steps)

    monkeypatch.setattr(dealer, "store", store_after_the_move)
    noon.shift(15)
    assert look() == (2, "coming")
    assert [*games[0].log.order_by("number").values_list("action", flat=True)] == ["ready", "d"]
    assert deals_in(games[1]) == 1


def test_an_outage_costs_one_round_and_a_long_one_ends_the_showdown(games, look, noon, eager_tasks):
    act(games[0], ["d"])
    Race.objects.update(is_rated=True)
    for _ in range(20):  # the worker is up, though the web server isn't
        noon.shift(15)
        tasks.sweep()
    assert (look(), load(games[1]).at_ms) == ((2, "coming"), 15_000)
    noon.shift(timedelta(hours=1))
    tasks.sweep()
    assert Race.objects.values_list("settled", "is_rated").get() == (True, False)
    reasons = Racer.objects.filter(bot="").order_by("pk").values_list("verdict", "reason")
    assert [*reasons] == [("verified", ""), ("rejected", "They didn't play.")]


def test_a_game_that_has_ended_gives_no_accuracy_until_the_showdown_is_over(people, games, noon):
    def accuracy():
        return people[0].client.get(f"/api/v1/games/{games[0].public_id}/result").json()["accuracy"]

    line = best_line(games[0].deck)
    for actions in by_round(line)[:-1]:
        act(games[0], [*actions, "d"])
        act(games[1], ["d"])
        noon.move_to(dealer.advance_showdowns([Race.objects.get().pk]).popitem()[1].opens_at, False)
    act(games[0], [*by_round(line)[-1], "finish"])
    assert accuracy() is None
    play_out(Race.objects.get(), noon, {})
    assert accuracy() is not None


def test_the_ranks_go_by_cards_left_and_then_thinking_time(people, showdown, games, noon):
    line = best_line(games[0].deck)
    play_out(Race.objects.get(), noon, {games[0]: (line, 2), games[1]: (line, 1)})
    rounds = len(by_round(line))
    racers = people[0].room(showdown)["racers"]
    assert [(r["rank"], r["cards_left"], r["verdict"]) for r in racers] == [
        (rank, 4, "verified") for rank in (2, 1, 3)
    ]
    # The last deal may win the game by itself.
    assert racers[1]["time_ms"] in (1000 * rounds, 1000 * (rounds - 1))
    replay = people[9].client.get(f"/api/v1/games/{games[0].public_id}/replay").json()
    assert replay["moves"] == list(line)
    assert people[9].client.get(f"/replays/{games[0].public_id}/").status_code == 200
    assert not Race.objects.get().is_rated


def test_play_too_quick_for_a_person_is_held(games, noon, settings):
    settings.HOLD_UNDER_MS = 100
    line = best_line(games[0].deck)
    play_out(Race.objects.get(), noon, {games[0]: (line, 0.05), games[1]: (line, 5)})
    assert [Racer.objects.get(game=game).verdict for game in games] == ["held", "verified"]


def test_nobody_waits_for_the_bots_once_every_person_is_done(people, showdown, games, look):
    act(games[0], ["finish"])
    people[1].post(f"races/{showdown}/leave")
    assert look() == (1, "over")
    assert Racer.objects.get(bot="expert").cards_left == 4


def test_a_damaged_log_or_a_deleted_player_stops_nobody_else(games, look, noon):
    LogEntry.objects.create(game=games[0], number=1, action="u", at_ms=0)
    noon.shift(15)
    assert look() == (2, "coming")
    games[0].player.delete()
    noon.shift(dealer.PAUSE)
    act(games[1], ["d"])
    assert look() == (3, "coming")


def test_a_quick_showdown_gathers_apart_from_a_quick_race_and_is_rated(people, noon):
    rooms = [
        people[n].post("races/quick", format=f).json()
        for n, f in enumerate(["showdown", "race", "showdown"])
    ]
    assert rooms[0]["id"] == rooms[2]["id"] != rooms[1]["id"]
    noon.shift(10)
    filled = people[0].room(rooms[0]["id"])
    people[1].room(rooms[1]["id"])
    assert (filled["showdown"]["players"], filled["showdown"]["status"]) == (4, "coming")
    assert dict(Race.objects.values_list("round_seconds", "is_rated")) == {15: True, None: False}
