"""Each fault strikes while bots play through the proxy and two servers."""

import re
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

import httpx
import psycopg
import pytest
from playwright.sync_api import sync_playwright
from websockets.exceptions import ConnectionClosed

from tests.support.browsers import launch
from tests.support.crowd import playing
from tests.support.needs import skip
from tests.support.processes import eventually
from tests.support.stack import caddy_version
from tests.support.table_page import TablePage
from tests.support.visitor import Visitor

FAIL_WRITES = """
CREATE OR REPLACE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN RAISE EXCEPTION ''No space left'' USING ERRCODE = ''{code}''; END';
CREATE TRIGGER failing BEFORE INSERT ON play_logentry FOR EACH ROW WHEN ({condition})
    EXECUTE FUNCTION fail()
"""
MEND_WRITES = "DROP TRIGGER failing ON play_logentry"


def test_a_server_is_killed(site):
    with playing(site, bots=8, pace=0.2) as crowd:
        site.kill("web0")
        crowd.finish_more(8)  # through the other one
        site.start("web0")


def test_a_post_that_meets_a_dead_server_goes_to_the_other(site):
    if caddy_version() < (2, 11, 2):
        skip("Caddy is older than 2.11.2")
    visitor = Visitor(site.url)
    site.kill("web0")
    try:
        # Caddy picks a server at random, so about half of these are retried.
        replies = [visitor.http.post("/api/v1/games", json={"mode": "daily"}) for _ in range(20)]
    finally:
        site.start("web0")
    assert [reply.status_code for reply in replies] == [200] * 20


@contextmanager
def frozen(process):
    process.popen.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.popen.send_signal(signal.SIGCONT)


@contextmanager
def rankings_locked(site):
    """Yields a function that waits until the worker is held in the middle of a task."""
    with psycopg.connect(site.postgres.url) as blocker:
        blocker.execute("LOCK TABLE leaderboard_tally IN EXCLUSIVE MODE")
        waiting = "SELECT 1 FROM pg_locks WHERE relation = 'leaderboard_tally'::regclass"
        yield lambda: eventually(lambda: site.sql(f"{waiting} AND NOT granted"))


def ask_redis(site, *command):
    return site.run("redis", "redis-cli", "-p", str(site.ports["redis"]), *command).stdout.strip()


def test_a_worker_is_killed_in_mid_transaction(site):
    with playing(site):
        with rankings_locked(site) as await_worker:
            await_worker()
            site.kill("worker")
        assert site.sql("SELECT id FROM play_ending WHERE pending")
        site.start("worker")


def test_a_worker_outlives_a_redis_that_dies_in_mid_task(site):
    visitor, worker = Visitor(site.url), site.processes["worker"]
    with visitor.table(visitor.start()) as table, rankings_locked(site) as await_worker:
        table.play(["finish"])
        await_worker()
        eventually(lambda: b"cmd=brpop" in ask_redis(site, "client", "list"))
        assert not ask_redis(site, "keys", "unacked")
        seen = len(worker.output)
        # The worst order for Celery: it finds its control socket broken before its queue's.
        with frozen(worker):
            ask_redis(site, "client", "kill", "type", "pubsub")
            site.kill("redis")
        eventually(lambda: re.search("Cannot connect|Unrecoverable", worker.output[seen:]))
        site.start("redis")
        assert "Unrecoverable" not in worker.output[seen:]
        eventually(lambda: b"cmd=brpop" in ask_redis(site, "client", "list"))


def test_redis_restarts_empty(site):
    def both_servers_listen():
        return ask_redis(site, "pubsub", "numsub", "asgi__group__games").split()[-1] == b"2"

    with playing(site) as crowd, ExitStack() as stack:
        tables = [stack.enter_context(each.table(each.start())) for each in map(Visitor, site.urls)]
        eventually(both_servers_listen)
        site.kill("redis")
        crowd.finish_more()
        site.start("redis")
        eventually(both_servers_listen)
        assert crowd.setbacks == 0
        eventually(lambda: not site.sql("SELECT id FROM play_ending WHERE pending"))
        for table in tables:
            table.play(["finish"])
            assert table.receive("result")["status"] == "verified"


def test_redis_freezes_for_half_a_minute_and_an_idle_socket_outlasts_it(site):
    idler = Visitor(site.url)
    with playing(site, pace=0.5) as crowd, idler.table(idler.start("practice")) as table:
        with frozen(site.processes["redis"]):
            before = set(crowd.told)
            time.sleep(30)
            assert set(crowd.finished) - before  # begun and ended meanwhile
            assert crowd.setbacks == 0
            assert site.sql("SELECT id FROM play_ending WHERE pending")
        crowd.pace = 0.05
        assert table.play(["d"])["version"] == 1


def test_postgresql_crashes_and_a_player_sees_the_wait_and_its_end(site):
    with sync_playwright() as driver, playing(site) as crowd:
        table = TablePage(launch(driver).new_page(base_url=site.url))
        table.play_daily()
        site.postgres.crash()
        try:
            table.button("Deal").click()
            table.expect_text(
                re.compile("Saving…|Reconnecting…")
            )  # the second if it loses patience
            crowd.meet_setbacks(4)
            paths = [
                "/health/live",
                "/health/ready",
                "/leagues/join/hushhush/",
                "/api/v1/days/today",
            ]
            with ThreadPoolExecutor(4) as threads:
                get = partial(httpx.get, trust_env=False, timeout=60)
                replies = list(threads.map(get, [site.url + path for path in paths]))
            assert [reply.status_code for reply in replies] == [200, 503, 503, 503]
            assert "reach its database" in replies[3].json()["detail"]
            logs = site.processes["web0"].output + site.processes["web1"].output
            assert "Service Unavailable: /leagues/join/<" in logs
            assert "hushhush" not in logs
        finally:
            site.postgres.start()
        table.expect_version(1)


def test_postgresql_fails_every_write_of_a_move(site):
    with playing(site) as crowd:
        site.sql(FAIL_WRITES.format(code="disk_full", condition="true"))
        try:
            crowd.meet_setbacks(12)
            replies = [httpx.get(f"{url}/health/ready", trust_env=False) for url in site.urls]
            assert any("Moves can't be saved" in reply.text for reply in replies)
        finally:
            site.sql(MEND_WRITES)


def test_a_move_that_the_database_refuses_fails_no_other(site):
    unlucky = Visitor(site.url)
    game = unlucky.start("practice")
    ((number,),) = site.sql("SELECT id FROM play_game WHERE public_id = ?", game["id"])
    site.sql(FAIL_WRITES.format(code="data_exception", condition=f"NEW.game_id = {number}"))
    try:
        with playing(site, bots=8, pace=0.04) as crowd, unlucky.table(game) as table:
            for _ in range(30):
                time.sleep(0.04)
                assert table.send("d")["code"] == "unavailable"
        assert crowd.setbacks == 0
    finally:
        site.sql(MEND_WRITES)


def test_a_client_floods_and_another_never_reads(site):
    visitor = Visitor(site.urls[0])
    game, host = visitor.start("practice"), site.urls[0].removeprefix("http://")
    with playing(site) as crowd:
        with visitor.table(game, site.url) as table, pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
            with suppress(ConnectionClosed):
                for _ in range(5000):
                    table.socket.send("{}")
            table.receive("nothing")
        assert closed.value.rcvd.code == 4429

        with socket.socket() as deaf:
            deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            deaf.settimeout(60)
            deaf.connect((host.split(":")[0], site.ports["web"]))
            deaf.sendall(
                f"GET {game['socket']} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\n"
                f"Cookie: {visitor.cookie}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
            )
            assert deaf.recv(12) == b"HTTP/1.1 101"
            # Each ping earns a reply, and no rate limit counts them.
            pings = (b"\x89\xfd" + bytes(4 + 125)) * 200_000
            with pytest.raises(ConnectionError):
                deaf.sendall(pings)
    assert crowd.setbacks == 0
