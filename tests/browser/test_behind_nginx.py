"""Chromium, through deploy/nginx.conf over TLS, to a site under /aces/ on a host that it shares."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.decks import best_line
from tests.support.nginx import Nginx
from tests.support.processes import Server
from tests.support.showdowns import hurried


@pytest.fixture(scope="module")
def nginx(tmp_path_factory):
    with Nginx(tmp_path_factory.mktemp("nginx")) as nginx:
        yield nginx


@pytest.fixture(scope="module")
def server(browser, nginx, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with Server(folder, command=hurried(), port=nginx.upstream, **nginx.settings) as server:
        yield server


@pytest.fixture
def arrive(visit, nginx):
    """Opens the home page. A request or a socket for any address outside the prefix is a fault."""
    asked = []

    def arrive():
        table = visit(url=nginx.home, ignore_https_errors=True)
        table.page.on("request", lambda request: asked.append(request.url))
        table.page.on("websocket", lambda socket: asked.append(socket.url.replace("ws", "http", 1)))
        table.page.goto("./")
        return table

    yield arrive
    assert [url for url in asked if not url.startswith(nginx.home)] == []


def test_a_whole_game_is_verified_and_appears_on_a_board_that_is_open(arrive, server, nginx):
    player, watcher = arrive(), arrive()
    with watcher.page.expect_websocket():
        watcher.follow("Boards")
    player.button("Play").click()
    player.expect_version(0)
    player.type(best_line(server.todays_deck()))
    player.expect_text("You won!")
    player.expect_text("Verified: rank 1 of")
    ((name,),) = server.sql("SELECT name FROM players_player WHERE is_guest")
    expect(watcher.page.locator("#board")).to_contain_text(name)

    with player.page.expect_response(re.compile("/share")) as shared:
        player.button("Share").click()
    assert nginx.home in shared.value.json()["text"]
    cookies = {(each["path"], each["secure"]) for each in player.page.context.cookies()}
    assert cookies == {("/aces/", True)}


def test_two_people_race_through_a_rooms_link(arrive):
    host, friend = arrive(), arrive()
    host.page.goto("races/")
    host.button("Make a room").click()
    friend.page.goto(host.page.get_by_label("Invite").input_value())
    friend.button("Join").click()
    host.expect_text("2 of 8 seats")
    host.button("Start the race").click()
    for each in (host, friend):
        each.expect_version(0)
    friend.play(["d", "d", "u"])
    rivals = host.page.get_by_role("list", name=re.compile("Rivals|Racers"))
    expect(rivals).to_contain_text("Round 2 · 1 undo")


def test_a_guest_keeps_their_game_beside_another_django_site_on_the_host(arrive):
    table = arrive()
    table.page.goto("practice/?seed=neighbours")
    table.button("Play this deal").click()
    table.expect_version(0)
    theirs = [
        {"name": name, "value": "x" * 32, "domain": "localhost", "path": "/"}
        for name in ("sessionid", "csrftoken")
    ]
    table.page.context.add_cookies(theirs)
    table.page.reload()
    table.play(["d"])
    with table.page.expect_response(re.compile("/advice")) as hint:
        table.button("Hint").click()
    assert hint.value.ok
    kept = [each["value"] for each in table.page.context.cookies() if each["path"] == "/"]
    assert kept == ["x" * 32] * 2
