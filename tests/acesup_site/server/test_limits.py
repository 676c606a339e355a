"""A real server's limits, with few open files and under a cap on its memory."""

import json
import resource
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.processes import ACESUP, Server, eventually
from tests.support.visitor import Visitor

MB = 2**20
BOARD = {"socket": "/ws/boards/today/"}
IMPORT = "/admin/deals/day/import/"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    limited = ["prlimit", "--nofile=64:500", f"--data={700 * MB}", *ACESUP]
    settings = {"ACESUP_SOCKETS_AN_ADDRESS": "100", "ACESUP_PRACTICE_GAMES_AN_HOUR": "3"}
    folder = tmp_path_factory.mktemp("site")
    with Server(folder, command=limited, DATABASE_URL="", **settings) as server:
        server.process = psutil.Process(server.popen.pid)
        yield server


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), 60)


@pytest.mark.parametrize("kind", ["application/json", "multipart/form-data; boundary=b"])
@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_huge_body_is_refused_early_and_never_kept(server, kind, is_chunked):
    length = "Transfer-Encoding: chunked" if is_chunked else f"Content-Length: {400 * MB}"
    head = f"POST {IMPORT} HTTP/1.1\r\nHost: localhost\r\nContent-Type: {kind}\r\n{length}\r\n\r\n"
    part = b"%x\r\n%s\r\n" % (MB, bytes(MB)) if is_chunked else bytes(MB)
    before = server.process.memory_info().rss
    with connect(server) as client:
        client.sendall(head.encode() + part * 7 * is_chunked)
        reply = client.recv(4096)
        assert reply.startswith(b"HTTP/1.1 413")
        assert "too large" in json.loads(reply.partition(b"\r\n\r\n")[2])["detail"]
        with suppress(ConnectionError):
            for _ in range(200):
                client.sendall(part)
        assert server.process.memory_info().rss - before < 50 * MB


def test_only_the_calendars_import_takes_a_large_upload(server):
    http, upload = Visitor(server.url).http, {"file": bytes(5 * MB)}
    assert http.post(IMPORT, files=upload).headers["location"].startswith("/admin/login/")
    refused = http.post("/practice/", files=upload, headers={"Accept": "text/html"})
    assert (refused.status_code, refused.text[:26]) == (413, "That request is too large.")


def test_a_small_chunked_body_is_read(server):
    reply = Visitor(server.url).http.post("/api/v1/games", content=iter([b'{"mode":', b'"daily"}']))
    assert "socket" in reply.json()


def test_an_address_gets_more_sockets_than_the_usual_file_limit_allows_up_to_its_cap(server):
    visitor = Visitor(server.url)
    with ExitStack() as stack:
        feeds = [stack.enter_context(visitor.socket(BOARD)) for _ in range(100)]
        assert all(feed.recv(60) for feed in feeds)
        with visitor.socket(BOARD) as extra, pytest.raises(ConnectionClosed) as closed:
            extra.recv(60)
        assert closed.value.rcvd.code == 4429

    def is_let_in():
        with visitor.socket(BOARD) as feed, suppress(ConnectionClosed):
            return feed.recv(60)

    eventually(is_let_in)


def test_connections_never_use_up_the_files_that_a_game_needs(server):
    visitor = Visitor(server.url)
    with visitor.table(visitor.start()) as table, ExitStack() as stack:
        idle = [stack.enter_context(connect(server)) for _ in range(520)]
        assert idle[-1].recv(1) == b""
        assert server.process.num_fds() < 400
        table.play(["finish"])
        assert table.receive("result")["status"] == "verified"
    eventually(lambda: server.process.num_fds() < 150)


def test_a_player_starts_only_so_many_practice_games_but_may_still_play_the_daily(server):
    visitor = Visitor(server.url)
    game, _ = visitor.start("practice"), visitor.start("practice")
    assert visitor.http.post(f"{game['url']}restart/").status_code == 302
    refused = visitor.http.post("/api/v1/games", json={"mode": "practice"})
    assert (refused.status_code, "3 practice games an hour" in refused.text) == (429, True)
    assert visitor.http.post(f"{game['url']}restart/").status_code == 429
    assert visitor.start()["socket"]
    assert Visitor(server.url).start("practice")["socket"]


def test_a_rush_gets_no_error_and_makes_no_thread_for_each_visitor(server):
    def visit(_):
        visitor = Visitor(server.url)
        with visitor.table(visitor.start()) as table:
            return table.play(["d"])["version"], server.process.num_threads()

    with ThreadPoolExecutor(60) as threads:
        versions, counts = zip(*threads.map(visit, range(60)), strict=True)
    assert set(versions) == {1}
    assert max(counts) < 45


def test_on_a_full_disk_it_is_not_ready(server):
    visitor = Visitor(server.url)
    with visitor.table(visitor.start()) as table:
        assert visitor.http.get("/health/ready").text == "Ready.\n"
        server.process.rlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        try:
            assert "can't write" in visitor.http.get("/health/ready").text
            assert table.send("d")["code"] == "unavailable"
        finally:
            server.process.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        reply = visitor.http.get("/health/ready")
        assert (reply.status_code, "Moves can't be saved" in reply.text) == (503, True)
        table.play(["d"])
        assert visitor.http.get("/health/ready").status_code == 200
