"""`acesup serve` as a real process: Daphne, SQLite, and the Celery worker and beat."""

import json
import re
import socket
import stat
import subprocess
import sys
import time
from contextlib import ExitStack
from importlib import metadata

import httpx
import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from tests.support.crowd import playing
from tests.support.decks import WINNABLE, best_line
from tests.support.processes import (
    ACESUP,
    Server,
    acesup_after,
    environment,
    eventually,
    stock_spares,
)
from tests.support.visitor import Visitor


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with Server(folder / "data", cwd=folder, new=True, DATABASE_URL="") as server:
        stock_spares(server)
        yield server
        assert [path.name for path in folder.iterdir()] == ["data"]
        assert not re.search("Traceback|ERROR|WARNING", server.output), server.output


def get(url, **headers):
    return httpx.get(url, headers=headers, trust_env=False, timeout=60)


def acesup(data_dir, *args, **extra):
    env = environment(data_dir, **extra)
    return subprocess.run([*ACESUP, *args], env=env, capture_output=True, text=True, timeout=60)


def test_a_visitor_wins_todays_deal_and_is_ranked(server):
    visitor = Visitor(server.url)
    with visitor.table(visitor.start()) as table:
        assert table.play(best_line(server.todays_deck()))["status"] == "won"
        best = table.receive("result")["best"]
    assert (best["rank"], best["cards_left"]) == (1, 4)
    assert visitor.people() == [best]


def test_beat_fills_two_weeks_ahead(server):
    assert eventually(
        lambda: server.sql("SELECT count(*) FROM deals_day WHERE best = 4") == [(15,)]
    )


def test_the_data_is_private(server):
    for path in [server.data_dir, *server.data_dir.iterdir()]:
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path
    assert len((server.data_dir / "secret_key").read_text()) >= 50


def test_it_serves_static_files_with_debug_off(server):
    assert "javascript" in get(f"{server.url}/static/play/table.js").headers["content-type"]
    assert get(f"{server.url}/static/admin/css/base.css").status_code == 200
    missing = get(f"{server.url}/nowhere")
    assert (missing.status_code, "no page at this address" in missing.text) == (404, True)
    assert "/api/v1/games" in get(f"{server.url}/api/v1/openapi.json").json()["paths"]


def test_by_default_it_is_for_this_machine_only(server):
    assert server.url.startswith("http://127.0.0.1:")
    assert get(server.url, Host="elsewhere.example").status_code == 400


def test_there_is_no_admin_until_the_printed_command_makes_one(server):
    assert server.sql("SELECT count(*) FROM players_player WHERE is_staff") == [(0,)]
    command = re.search(r"run:\n +(.*createsuperuser)", server.output)[1]
    env = environment("", DATABASE_URL="", DJANGO_SUPERUSER_PASSWORD="a long phrase")
    options = " --no-input --username boss --email boss@example.com"
    subprocess.run(command + options, shell=True, env=env, check=True, capture_output=True)

    browser = Visitor(server.url).http
    browser.post("/admin/login/", data={"username": "boss", "password": "a long phrase"})
    assert "Winnable" in browser.get("/admin/deals/day/").text


def test_a_huge_message_or_a_flood_closes_the_socket(server):
    visitor = Visitor(server.url)
    game = visitor.start("practice", deck=WINNABLE)
    deal = json.dumps({"type": "move", "move": "d", "version": 0})

    def overwhelm(table, messages):
        for message in messages:
            table.socket.send(message)
        table.receive("never")

    for messages, code in [([deal.ljust(5000)], None), (["{}"] * 2000, 4429)]:
        with visitor.table(game) as table, pytest.raises(ConnectionClosed) as closed:
            overwhelm(table, messages)
        assert (closed.value.rcvd and closed.value.rcvd.code) == code
    with visitor.table(game) as table:
        assert table.state["version"] == 0


def test_a_client_that_is_slow_to_answer_a_close_isnt_cut_off(server):
    protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{server.port}/ws/boards/today/"))
    request = protocol.connect()
    request.headers["Origin"] = server.url
    protocol.send_request(request)

    with socket.create_connection(("127.0.0.1", server.port), 60) as slow:

        def send_then_read_until(state):
            slow.sendall(b"".join(protocol.data_to_send()))
            while protocol.state is not state:
                data = slow.recv(4096)
                assert data
                protocol.receive_data(data)

        send_then_read_until(State.OPEN)
        protocol.send_text(b"A feed closes on any message.")
        send_then_read_until(State.CLOSING)
        assert protocol.close_rcvd.code == 4429
        slow.settimeout(2)
        with pytest.raises(TimeoutError):
            slow.recv(1)


def test_a_tab_that_vanishes_doesnt_disturb_the_other(server):
    visitor = Visitor(server.url)
    game = visitor.start("practice", deck=WINNABLE)
    with visitor.table(game) as table:
        for _ in range(5):
            with visitor.table(game) as other:
                other.socket.socket.shutdown(socket.SHUT_RDWR)
                table.play(["d", "u"])
        assert table.state["version"] == 10


def test_on_all_addresses_another_device_can_play(tmp_path):
    with Server(tmp_path, "--host", "0.0.0.0") as server:
        # Another loopback address stands in for the machine's address on its network.
        visitor = Visitor(f"http://127.0.0.2:{server.port}")
        with visitor.table(visitor.start()) as table:
            assert table.play(["d"])["version"] == 1
        assert get(server.url, Host="laptop.local").status_code == 200


def test_ctrl_c_exits_cleanly_and_the_game_goes_on_after_a_restart(tmp_path):
    with Server(tmp_path) as server:
        visitor = Visitor(server.url)
        game = visitor.start()
        with visitor.table(game) as table:
            before = table.play(["d", "d"])
            assert server.interrupt() == 0
        assert server.output.endswith("Press Ctrl-C to stop.\nStopped.\n")
    with Server(tmp_path, port=server.port), visitor.table(game) as table:
        assert (table.state["version"], table.state["columns"]) == (2, before["columns"])


def test_a_killed_server_loses_no_acknowledged_move_and_no_result(tmp_path):
    # Its worker verifies nothing, which is the worst case: every task dies with the process.
    stalled = acesup_after(
        "import leaderboard.tasks as tasks; tasks.record_results = lambda games: []"
    )
    with ExitStack() as stack:
        server = stack.enter_context(Server(tmp_path, command=stalled))
        with playing(server) as crowd:
            crowd.finish_more()
            server.kill()
            assert server.sql("SELECT id FROM play_ending WHERE pending")
            stack.enter_context(Server(tmp_path, port=server.port))
    assert crowd.setbacks


def test_a_taken_port_gets_a_plain_message(server, tmp_path):
    run = acesup(tmp_path, "serve", "--port", str(server.port))
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert f"Port {server.port} is already in use" in run.stderr


@pytest.mark.parametrize(
    ("args", "env", "cause"),
    [
        (["--port", "99999"], {}, "not a port"),
        (["--no-worker"], {}, "needs REDIS_URL"),
        (
            ["--host=0.0.0.0", "--port=0"],
            {"ACESUP_EMAIL_URL": "smtp://localhost", "ACESUP_PROXIES": "1"},
            "needs ACESUP_DOMAIN",
        ),
        ([], {"ACESUP_TIME_ZONE": "Mars/Olympus"}, "not a time zone"),
        ([], {"ACESUP_DATA_DIR": "/dev/null/data"}, "as the data folder"),
        ([], {"ACESUP_TRUSTED_ORIGINS": "example.org"}, "needs its scheme"),
        ([], {"DATABASE_URL": "mysql://localhost/acesup"}, "must start with postgres://"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_configuration_names_its_cause(tmp_path, args, env, cause):
    run = acesup(tmp_path, "serve", *args, **env)
    assert run.returncode != 0
    assert cause in run.stderr
    assert "Traceback" not in run.stderr


def test_the_migrations_match_the_models(tmp_path):
    assert acesup(tmp_path, "makemigrations", "--check", "--dry-run").returncode == 0


def test_a_renamed_cookie_outlasts_a_visit_to_another_site_on_the_host(server, tmp_path):
    with Server(tmp_path, ACESUP_SESSION_COOKIE="aces") as renamed:
        visitor = Visitor(renamed.url)
        game = visitor.start()
        visitor.http.get(server.url)
        with visitor.table(game) as table:
            assert table.state["version"] == 0


def test_an_admin_can_be_made_before_the_first_start(tmp_path):
    options = ["--no-input", "--username", "boss", "--email", "boss@example.com"]
    assert "created successfully" in acesup(tmp_path, "createsuperuser", *options).stdout


def test_the_version_is_ours(tmp_path):
    assert acesup(tmp_path, "--version").stdout == f"acesup {metadata.version('acesup')}\n"


@pytest.mark.parametrize("route", ["", "nothing"])
def test_an_unknown_api_route_is_a_json_error(server, route):
    reply = get(f"{server.url}/api/v1/{route}")
    assert (reply.status_code, "openapi.json" in reply.json()["detail"]) == (404, True)


def test_ctrl_c_is_quiet_while_tasks_keep_arriving(tmp_path):
    # Each run of the task queues the next, and slow exit hooks give the worker time to meet one.
    start = (
        "import atexit, time, django; django.setup(); atexit.register(time.sleep, 1);"
        "import game.deals.tasks as tasks; tasks.ensure_day = lambda _: None;"
        "import acesup_site.cli as cli; cli.main()"
    )
    command, settings = [sys.executable, "-c", start], "acesup_site.settings"
    with Server(tmp_path, command=command, DJANGO_SETTINGS_MODULE=settings) as server:
        assert server.interrupt() == 0
        assert server.output.endswith("Press Ctrl-C to stop.\nStopped.\n")


def test_a_reply_too_large_for_one_write_reaches_a_slow_reader_whole(server):
    with socket.socket() as slow:
        slow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        slow.settimeout(60)
        slow.connect(("127.0.0.1", server.port))
        path = "/static/admin/js/vendor/jquery/jquery.js"
        slow.sendall(f"GET {path} HTTP/1.0\r\nHost: localhost\r\n\r\n".encode())
        whole = Visitor(server.url).http.get(path).content
        received = b"".join(iter(lambda: slow.recv(1000), b""))
    assert len(whole) > 200_000
    assert received.endswith(b"\r\n\r\n" + whole)


def test_a_message_is_read_however_it_is_cut_into_frames_and_packets(server):
    def frame(version, padding=0, opcode=Opcode.TEXT, part=slice(None), fin=True):
        text = json.dumps({"type": "move", "move": "du"[version % 2], "version": version})
        return Frame(opcode, (text + " " * padding).encode()[part], fin).serialize(mask=True)

    whole = frame(3)
    packets = [
        *(frame(0), frame(1, padding=200), frame(2) + whole[:9], whole[9:], frame(4) + frame(5)),
        *(frame(6, part=slice(9), fin=False), frame(6, opcode=Opcode.CONT, part=slice(9, None))),
    ]
    visitor = Visitor(server.url)
    with visitor.table(visitor.start("practice")) as table:
        for packet in packets:
            table.socket.socket.sendall(packet)
            time.sleep(0.02)
        assert [table.receive("state", "error")["version"] for _ in range(7)] == [*range(1, 8)]
