"""The demo, the audit and the live board, as real commands and sockets."""

import json
import subprocess
import time
from contextlib import ExitStack
from datetime import date, timedelta

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.processes import ACESUP, Server, environment, eventually
from tests.support.visitor import Visitor


def run(folder, *args):
    settings = environment(folder, ACESUP_HOLD_UNDER_MS="")
    return subprocess.run([*ACESUP, *args], env=settings, capture_output=True, text=True)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    assert "bots played" in run(folder, "demo", "--days=2", "--players=6").stdout
    with Server(folder) as server:
        yield server


def board_socket(server, path="today/"):
    address = f"{server.url.replace('http', 'ws')}/ws/boards/{path}"
    return connect(address, origin=server.url, proxy=None)


def test_the_demo_is_all_marked_bots_and_wont_mix_with_a_site_in_use(server):
    visitor = Visitor(server.url)
    entries = visitor.get("standings/all")["entries"]
    assert entries
    assert all(entry["bot"] and entry["name"].startswith("Demo Bot") for entry in entries)
    assert {"verified", "held"} == {
        s for (s,) in server.sql("SELECT status FROM leaderboard_result")
    }
    again = run(server.data_dir, "demo")
    assert (again.returncode, "is in use" in again.stderr) == (1, True)


def test_anyone_can_audit_a_closed_day(server, tmp_path):
    today = date.fromisoformat(Visitor(server.url).get("days/today")["date"])

    def audit(day, *more):
        return run(tmp_path / "none", "audit", str(day), "--url", server.url, *more)

    yesterday = today - timedelta(days=1)
    passed = json.loads(audit(yesterday, "--json").stdout)
    assert (passed["faults"], passed["games"] > 0) == ([], True)
    assert not (tmp_path / "none").exists()
    for day, cause in [(today, "is open until"), (today + timedelta(days=1), "come yet")]:
        assert (audit(day).returncode, cause in audit(day).stderr) == (2, True)

    server.sql("UPDATE leaderboard_result SET undos = undos + 1")
    failed = audit(yesterday, "--hash", passed["hash"][:12])
    assert (failed.returncode, "never reached the ending" in failed.stdout) == (1, True)


def test_the_board_is_live_with_the_number_playing_and_at_most_once_a_second(server):
    visitors, received = [Visitor(server.url) for _ in range(12)], []

    def until(check):
        def arrived():
            received.append(json.loads(socket.recv(60)))
            return check(received[-1])

        eventually(arrived)

    began = time.monotonic()
    with board_socket(server) as socket, ExitStack() as stack:
        until(lambda board: board["entries"])
        before = received[0]["players"]
        tables = [stack.enter_context(each.table(each.start())) for each in visitors]
        until(lambda board: board["playing"] == 12)
        assert "entries" not in received[-1]
        for table in tables:
            table.send("finish")
            table.receive("result")
        until(lambda board: (board["players"], board["playing"]) == (before + 12, 0))
    assert len(received) <= 1 + time.monotonic() - began
    rows = [board["entries"] for board in received if "entries" in board]
    assert rows[-1] == visitors[0].get("days/today/leaderboard")["entries"]


@pytest.mark.parametrize("path", ["2001-01-01/", "9999-12-31/", "soon/", "today/?view=mine"])
def test_only_an_open_days_board_has_a_socket(server, path):
    with board_socket(server, path) as socket, pytest.raises(ConnectionClosed, match="4404"):
        socket.recv(60)


def test_a_full_page_of_long_names_fits_through_the_socket(tmp_path):
    assert run(tmp_path, "demo", "--days=1", "--players=170").returncode == 0
    with Server(tmp_path) as server:
        server.sql("UPDATE players_player SET name = ?", "\U0001f0a1'" * 20)
        with board_socket(server) as plain, board_socket(server, "today/?rows=html") as marked:
            assert len(json.loads(plain.recv(60))["entries"]) == 100
            assert json.loads(marked.recv(60))["html"].count("<tr") == 100
