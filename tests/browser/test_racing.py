"""Races between real browsers, on a server whose bots and countdown are hurried."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import faults
from tests.support.decks import best_line
from tests.support.processes import Server, acesup_after, eventually

HURRIED = acesup_after(
    "from datetime import timedelta\n"
    "from game.races import bots, rooms, new_races\n"
    "bots._PACE_MS, bots._QUICKEST_MS = {'expert': 100, 'casual': 3000, 'novice': 3000}, 50\n"
    "new_races.COUNTDOWN = rooms.QUICK_WAIT = timedelta(seconds=2)"
)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), command=HURRIED) as server:
        yield server


def tile(table, index):
    return table.page.get_by_role("list", name=re.compile("Rivals|Racers")).locator("li").nth(index)


def finish(table):
    table.button("Finish").click()
    table.button("Yes, finish").click()


def test_two_people_and_a_bot_race_reconnect_and_have_a_rematch(visit, server):
    host, friend, late = (visit(*size) for size in [(), (320, 568), ()])
    host.page.goto("/races/")
    host.button("Make a room").click()
    friend.page.goto("/races/")
    friend.page.get_by_label("code").fill(host.page.get_by_role("heading", level=1).inner_text())
    friend.button("Find the room").click()
    friend.button("Join").click()
    host.expect_text("2 of 8 seats")
    host.page.get_by_label("Medium").check()
    friend.expect_text("Medium, under standard rules")
    host.button("Add an expert bot").click()
    friend.expect_text("Expert bot")
    assert faults(host.page) + faults(friend.page) == []

    host.button("Start the race").click()
    for each in (host, friend):
        each.expect_version(0)
    assert host.columns() == friend.columns()
    friend.play(["d", "d", "u"])
    expect(tile(host, 0)).to_contain_text("Round 2 · 1 undo")
    expect(tile(host, 1)).not_to_contain_text("52")
    assert faults(friend.page) == []

    room = friend.page.url
    friend.page.goto("about:blank")
    expect(tile(host, 0)).to_contain_text("Disconnected")
    friend.page.goto(room)
    friend.expect_version(3)
    expect(tile(host, 0)).to_contain_text("Round 2")

    late.page.goto(room)
    late.button("Join the rematch").click()
    ((deck,),) = server.sql("SELECT deck FROM play_game ORDER BY id DESC LIMIT 1")
    expect(tile(host, 1)).to_contain_text("Won")
    host.type(best_line(deck))
    host.expect_text("2nd place!")
    host.page.keyboard.press("u")
    expect(host.page.locator("#ending-title")).to_be_hidden()
    host.page.wait_for_timeout(200)  # for a slower time
    host.type(best_line(deck)[-1:])
    expect(host.page.locator("#ending-title")).to_have_text("Cleared!")
    for watcher in (friend, late):
        expect(tile(watcher, 0)).to_contain_text("Cleared")
    expect(tile(host, 2)).to_contain_text(re.compile(r"You, \d.*\d:\d\d left"))
    expect(host.button("Leave the room")).to_be_visible()
    finish(friend)
    for each in (host, friend, late):
        expect(each.page.get_by_role("list", name="Podium").locator("li")).to_have_count(3)
        expect(each.page.locator("#race-chart .track")).to_have_count(3)
    expect(friend.page.locator("tr.mine td").first).to_have_text("3")
    assert faults(friend.page) == []

    friend.button("Rematch").click()
    for each in (host, friend, late):
        each.expect_text("Race 2")
        each.expect_version(0)
    for each in (host, friend, late):
        finish(each)
    late.expect_text("Race 2 is over")
    expect(late.page.locator(".score").nth(3)).to_have_text("0 pts")
    expect(late.page.locator(".score").first).to_have_text(re.compile("[45] pts"))
    late.follow("watch the replay")
    late.expect_text("Move 0 of")
    friend.follow("Review your game")
    host.button("Rematch").click()
    for each in (late, friend):
        each.follow("A new race is on")
        each.expect_version(0)


def test_a_guest_names_themselves_in_the_room_and_doesnt_wait_for_a_slow_bot(visit, server):
    table = visit(320, 568)
    table.page.goto("/races/")
    table.button("Make a room").click()
    table.page.get_by_label("Your name").fill("Quick Zoë")
    table.button("Save name").click()
    expect(table.page.locator("#seats")).to_contain_text("Quick Zoë")
    table.button("Add a novice bot").click()
    table.button("Start the race").click()
    table.expect_version(0)
    ((deck,),) = server.sql("SELECT deck FROM play_game ORDER BY id DESC LIMIT 1")
    table.type(best_line(deck))
    table.expect_text("You won!")
    table.expect_text("Quick Zoë came first")


def test_an_idle_racer_is_warned_once_someone_is_done(visit):
    host, idle = visit(), visit(320, 568)
    idle.page.clock.install()
    host.page.goto("/races/")
    host.button("Make a room").click()
    host.expect_text("You are the host")
    idle.page.goto(host.page.url)
    idle.button("Join").click()
    host.button("Start the race").click()
    idle.expect_version(0)
    idle.play(["d"])
    idle.page.clock.fast_forward(45_000)
    warning = idle.page.get_by_text("Move soon")
    expect(warning).to_be_hidden()
    finish(host)
    expect(warning).to_be_visible()
    idle.play(["d"])
    expect(warning).to_be_hidden()


def test_a_quick_race_fills_with_bots_that_play_on_through_a_restart(visit, tmp_path):
    def moves():
        return server.sql("SELECT sum(version) FROM races_racer")[0][0]

    with Server(tmp_path, command=HURRIED) as server:
        table = visit(390, 760, url=server.url)
        table.page.goto("/races/")
        table.button("Quick race").click()
        table.expect_version(0)
        expect(tile(table, 2)).to_contain_text("Novice bot")
        eventually(moves)
    table.expect_text("Reconnecting")
    before = moves()
    with Server(tmp_path, port=server.port):
        expect(tile(table, 1)).to_contain_text(re.compile("Won|Finished"))
        expect(table.page.get_by_text("Reconnecting")).to_be_hidden()
        table.play(["d"])
        assert moves() > before + 1
