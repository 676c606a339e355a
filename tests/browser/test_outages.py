"""A bad connection costs a player no move, and gets nobody held."""

import pytest
from playwright.sync_api import expect

from tests.support.decks import WINNABLE, best_line
from tests.support.processes import Server
from tests.support.sockets import HeldReplies, Network

FIVE_MOVES = "4u42412"


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), ACESUP_HOLD_UNDER_MS="100") as server:
        yield server


def stored(table):
    return table.page.evaluate("Object.keys(localStorage).filter(key => key.includes('outbox'))")


@pytest.mark.parametrize("how", ["reloaded", "reopened"])
def test_moves_made_offline_are_sent_by_the_next_page(visit, how):
    table = visit()
    network = Network(table.page)
    table.practise(WINNABLE)
    with network:
        table.page.keyboard.type(FIVE_MOVES)
        drawn, url = table.columns(), table.page.url
        table.page.goto(url if how == "reloaded" else "about:blank")
    if how == "reopened":
        table = table.another_tab(url)
    table.expect_version(5)
    assert table.columns() == drawn == [[], ["4D"], ["8C"], ["AS"]]
    assert stored(table) == []


def test_a_move_whose_answer_was_lost_is_not_played_again_after_a_reload(visit):
    table = visit()
    held = HeldReplies(table.page)
    table.practise(WINNABLE)
    other = table.another_tab()
    other.expect_version(0)
    with held:
        table.page.keyboard.type("4u")
        other.expect_version(2)
        table.page.reload()
    table.expect_version(2)
    assert table.columns() == [["4D"], ["AS"], ["8C"], ["4C"]]
    expect(table.page.get_by_text("another tab")).to_be_hidden()


def test_offline_moves_that_another_tab_overruled_are_said_to_be_dropped(visit):
    table = visit()
    network = Network(table.page)
    table.practise(WINNABLE)
    other = table.another_tab()
    other.expect_version(0)
    with network:
        table.page.keyboard.type(FIVE_MOVES)
        other.play(["d"])
        table.page.reload()
    table.expect_text("moved on in another tab")
    assert (table.columns(), stored(table)) == (other.columns(), [])


def test_moves_that_a_new_tab_took_over_are_not_said_to_be_dropped(visit):
    table = visit()
    network = Network(table.page)
    table.practise(WINNABLE)
    network.kill_sockets()
    table.page.keyboard.type(f"{FIVE_MOVES}d")
    other = table.another_tab()
    other.expect_version(6)
    table.come_back()
    table.expect_version(6)
    assert table.columns() == other.columns()
    expect(table.page.get_by_text("another tab")).to_be_hidden()


def test_the_want_of_a_connection_is_no_longer_claimed_once_it_is_back(visit):
    table = visit()
    network = Network(table.page)
    table.practise(WINNABLE)
    with network:
        table.come_back()
        table.expect_text("Reconnecting")
        table.page.keyboard.type("4")
        table.expect_text("there is no connection")
    expect(table.page.get_by_text("there is no connection")).to_be_hidden()
    table.play(["x4"])


def test_undos_that_arrive_together_after_an_outage_get_nobody_held(visit, server):
    def at_a_persons_pace(actions):
        for action in actions:
            table.type([action])
            table.page.wait_for_timeout(110)

    table = visit()
    network = Network(table.page)
    table.play_daily()
    line = best_line(server.todays_deck())[:22]
    at_a_persons_pace(line)
    table.expect_version(22)
    network.kill_sockets()
    at_a_persons_pace("u" * 22)
    table.come_back()
    table.expect_version(44)
    table.button("Finish").click()
    table.button("Yes, finish").click()
    table.expect_text("Verified: rank")


@pytest.mark.parametrize("noticed_by", ["silence", "coming back"])
def test_a_racer_whose_room_socket_died_still_gets_to_the_race(visit, noticed_by):
    host, racer = visit(), visit()
    host.page.goto("/races/")
    host.button("Make a room").click()
    host.expect_text("You are the host")
    network = Network(racer.page)
    racer.page.clock.install()
    racer.page.goto(host.page.url)
    racer.button("Join").click()
    host.page.get_by_label("Medium").check()
    racer.expect_text("Medium, under standard rules")

    # With its clock stopped, the page can notice only what the test lets it.
    racer.page.clock.pause_at(racer.page.evaluate("Date.now()") / 1000 + 1)
    network.kill_sockets()
    host.button("Start the race").click()
    host.expect_text("Race 1")
    racer.expect_text("Waiting for the host")
    if noticed_by == "silence":
        racer.page.clock.run_for(11_000)
    else:
        racer.come_back()
    racer.expect_text("Race 1")


def test_a_hosts_choice_that_didnt_get_through_is_taken_back(visit):
    host = visit()
    host.page.goto("/races/")
    host.button("Make a room").click()
    host.expect_text("You are the host")
    host.page.route("**/races/*/", lambda route: route.abort())
    host.page.get_by_label("Hard").click()
    host.expect_text("didn’t confirm that choice")
    expect(host.page.get_by_label("Easy")).to_be_checked()
