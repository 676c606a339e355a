"""The same code on PostgreSQL and Redis: two servers, a Celery worker and beat."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import product

from tests.support.processes import eventually
from tests.support.visitor import Visitor


def test_the_first_requests_made_one_deal_and_beat_makes_the_rest(site):
    assert site.days_at_first == [(1,)]
    eventually(lambda: site.sql("SELECT count(*) FROM deals_day") == [(15,)])


def test_players_at_once_are_each_ranked_once(site):
    def play(visitor):
        game = visitor.start()
        with visitor.table(game) as table:
            opening = table.state["columns"]
            table.play(["d", "u", "finish"])
        eventually(lambda: visitor.get(f"games/{game['id']}/result")["best"])
        return str(opening)

    before = site.visitors[0].get("days/today/leaderboard")["players"]
    with ThreadPoolExecutor(8) as threads:
        assert len(set(threads.map(play, site.visitors))) == 1
    assert site.visitors[0].get("days/today/leaderboard")["players"] == before + 8


def test_racers_on_two_servers_share_a_room_whose_last_seat_goes_to_one(site):
    host, *others = site.visitors
    room = host.post("races", bots=["casual"] * 6)
    route = f"/api/v1/races/{room['id']}"

    def statuses(visitors, command):
        with ThreadPoolExecutor(8) as threads:
            replies = threads.map(lambda each: each.http.post(f"{route}/{command}"), visitors)
            return [reply.status_code for reply in replies]

    joined = statuses(others[::2], "join")  # these are on the other server
    assert sorted(joined) == [200, 409, 409, 409]
    rival = others[::2][joined.index(200)]
    for bot in room["members"][1:]:
        host.http.delete(f"{route}/bots/{bot['seat']}").raise_for_status()
    assert sorted(statuses([host] * 3, "start")) == [200, 409, 409]

    mine, theirs = (each.get(f"races/{room['id']}")["game"] for each in (host, rival))
    with host.table(mine) as table, rival.table(theirs) as other, rival.socket(room) as feed:
        if table.state["status"] == "waiting":  # unless this machine took the whole countdown
            assert table.send("d")["code"] == "not_started"
        for each in (table, other):
            eventually(lambda each=each: each.state["legal"] or not each.receive("state"))
        assert table.state["columns"] == other.state["columns"]
        table.play(["d", "d", "u"])
        eventually(lambda: json.loads(feed.recv(60))["racers"][0]["undos"] == 1)
        table.send("finish")
        other.send("finish")
        eventually(lambda: json.loads(feed.recv(60))["settled"])
    assert {each["verdict"] for each in host.get(f"races/{room['id']}")["racers"]} == {"verified"}


def test_both_servers_move_the_same_bots_without_a_deadlock(site):
    def deadlocks():
        return site.sql("SELECT sum(deadlocks) FROM pg_stat_database")

    host = site.visitors[0]
    rooms = [host.post("races", bots=["expert"] * 7) for _ in range(4)]
    for room in rooms:
        host.post(f"races/{room['id']}/start")
    with ExitStack() as stack:
        for room, url in product(rooms, site.urls):
            stack.enter_context(host.socket(room, url))
        slowest = "SELECT min(version) FROM races_racer WHERE bot = 'expert'"
        eventually(lambda: site.sql(slowest)[0][0] >= 2)
    assert deadlocks() == [(0,)]


def test_a_showdown_on_two_servers_deals_each_round_once_to_both(site):
    host, rival = site.visitors[:2]
    room = host.post("races", format="showdown", round_seconds=120, bots=["expert"])
    rival.post(f"races/{room['id']}/join")
    host.post(f"races/{room['id']}/start")
    games = [each.get(f"races/{room['id']}")["game"] for each in (host, rival)]
    with host.table(games[0], site.urls[0]) as one, rival.table(games[1], site.urls[1]) as other:
        for number, last in [(1, "d"), (2, "finish")]:
            for table in (one, other):
                while not (
                    table.state["round"]["open"] and table.state["round"]["number"] == number
                ):
                    table.receive("state")
            assert one.state["columns"] == other.state["columns"]
            assert [table.play([last])["stock"] for table in (one, other)] == [52 - 4 * number] * 2
    eventually(lambda: host.get(f"races/{room['id']}")["settled"])
    assert {each["verdict"] for each in host.get(f"races/{room['id']}")["racers"]} == {"verified"}
    assert [host.get(f"games/{game['id']}/replay")["moves"] for game in games] == [["d"]] * 2


def test_pressing_play_on_both_servers_at_once_makes_one_game(site):
    visitor = Visitor(site.urls[0])
    visitor.start("practice")

    def press_play(url):
        return visitor.http.post(f"{url}/api/v1/games", json={"mode": "daily"}).json()["id"]

    with ThreadPoolExecutor(6) as threads:
        assert len(set(threads.map(press_play, site.urls * 3))) == 1


def test_one_game_open_on_both_servers_takes_each_move_once(site):
    visitor = Visitor(site.urls[0])
    game = visitor.start("practice")

    def deal(table):
        reply = table.send("d")
        if reply["type"] == "error":
            table.receive("state")
        return reply.get("code", "applied")

    with visitor.table(game) as here, visitor.table(game, site.urls[1]) as there:
        for _ in range(10):
            with ThreadPoolExecutor(2) as threads:
                assert sorted(threads.map(deal, [here, there])) == ["applied", "stale"]
    assert visitor.get(f"games/{game['id']}/replay")["moves"] == ["d"] * 10


def test_the_worker_advises_reviews_and_plays_the_daily(site):
    visitor = Visitor(site.urls[0])
    game = visitor.start("practice", level="hard")
    route = f"games/{game['id']}"
    asked = visitor.post(f"{route}/advice", kind="can-win")
    assert eventually(lambda: visitor.get(f"{route}/advice/{asked['id']}")["answer"])["can_win"]
    with visitor.table(game) as table:
        table.play(["finish"])
    assert eventually(lambda: visitor.get(f"{route}/review")["best_cards_left"]) == 4
    assert eventually(lambda: visitor.get("days/today/leaderboard")["expert"])["rank"] is None


def test_questions_at_once_on_both_servers_keep_to_one_limit(site):
    visitor = Visitor(site.urls[0])
    route = f"/api/v1/games/{visitor.start('practice')['id']}/advice"

    def ask(url):
        return visitor.http.post(url + route, json={"kind": "can-win"}).status_code

    with ThreadPoolExecutor(8) as threads:
        assert sorted(threads.map(ask, site.urls * 15)) == [200] * 20 + [429] * 10
