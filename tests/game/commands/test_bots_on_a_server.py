import json
import subprocess
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from game.bot import Expert
from game.bot.remote import Client, ServerError
from game.engine import ACES_ONLY, STANDARD, parse_start
from tests.support.decks import WINNABLE
from tests.support.processes import ACESUP, Server, environment, eventually, free_port
from tests.support.visitor import Visitor


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as server:
        yield server


def bot(server, *args):
    command = [*ACESUP, "bot", "--url", server.url, *args]
    env = environment(server.data_dir / "unused")
    return subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout


def test_the_servers_expert_and_a_visiting_one_agree_and_take_no_rank(server):
    visitor = Visitor(server.url)
    expert = eventually(lambda: visitor.get("days/today/leaderboard")["expert"])
    visiting = json.loads(bot(server, "--json"))["result"]["best"]
    with visitor.table(visitor.start()) as table:
        table.play(["finish"])
        person = table.receive("result")

    cards_left = Expert().play(parse_start(server.todays_deck()), STANDARD).cards_left
    for row in (expert, visiting):
        assert (row["cards_left"], row["rank"], row["bot"]) == (cards_left, None, True)
    assert (person["best"]["rank"], person["players"]) == (1, 1)
    assert visitor.get("days/today/leaderboard")["entries"] == [visiting, expert, person["best"]]


def test_it_practises_at_a_level(server):
    output = bot(server, "--practice", "1", "--level", "easy", "--bot", "casual")
    assert output.startswith(("Won in", "Left "))
    played = "SELECT level, closed FROM play_game WHERE day_id IS NULL AND level != ''"
    assert server.sql(played) == [("easy", 1)]


def test_it_plays_on_through_a_restart_and_remembers_what_it_saw(tmp_path):
    class Interrupted(Expert):
        restarted = None

        def plan(self, view):
            if len(view.unseen) == 24 and not self.restarted:
                server.kill()
                self.restarted = Server(tmp_path, port=server.port)
            return super().plan(view)

    planner = Interrupted()
    with Server(tmp_path) as server, Client(server.url) as client:
        game = client.start("practice", deck=WINNABLE, rules="aces-only")
        try:
            client.play(game, planner)
            log = server.sql(
                "SELECT action FROM play_logentry JOIN play_game ON game_id = id "
                "WHERE day_id IS NULL ORDER BY number"
            )
        finally:
            planner.restarted.kill()
    moves = Expert().play(parse_start(WINNABLE), ACES_ONLY).moves
    assert [action for (action,) in log] == [*map(str, moves), "finish"]


def test_a_game_can_be_taken_up_again_after_the_planner_fails(server):
    class Flaky(Expert):
        failed = False

        def plan(self, view):
            if len(view.unseen) == 32 and not self.failed:
                self.failed = True
                return []
            return super().plan(view)

    planner = Flaky()
    with Client(server.url) as client:
        game = client.start("practice", deck=WINNABLE)
        with pytest.raises(ValueError, match="plan is empty"):
            client.play(game, planner)
        cards_left = client.play(game, planner)["cards_left"]
    assert cards_left == Expert().play(parse_start(WINNABLE), STANDARD).cards_left


def test_a_refusal_a_dead_port_and_another_kind_of_site_are_each_explained(server, tmp_path):
    def refusal(url, **options):
        with Client(url) as client, pytest.raises(ServerError) as raised:
            client.start("practice", **options)
        return str(raised.value)

    assert "answered 422: rules: Choose one of" in refusal(server.url, rules="mine")
    assert "Can't reach" in refusal(f"127.0.0.1:{free_port()}")
    with HTTPServer(
        ("127.0.0.1", 0), lambda *args: SimpleHTTPRequestHandler(*args, directory=tmp_path)
    ) as other:
        threading.Thread(target=other.handle_request).start()
        assert "not an Aces Up server" in refusal(f"127.0.0.1:{other.server_port}")
