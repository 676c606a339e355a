"""Who waits for whom when every thread is busy."""

import asyncio
import json
import threading
import time
from uuid import uuid4

import pytest
from django.urls import reverse

from acesup_site.server import admission
from acesup_site.server.admission import Admission, choose_lane
from acesup_site.server.lanes import Queue
from game.common import pressure

GAME = uuid4()
TABLE = reverse("table", args=[GAME])
ROOM = reverse("room", args=["ABCDEF"])


def scope(path, method="GET", **headers):
    headers = {"accept": "text/html", **headers}
    listed = [(name.encode(), value.encode()) for name, value in headers.items()]
    fixed = {"type": "http", "http_version": "1.1", "query_string": b""}
    return {**fixed, "path": path, "method": method, "headers": listed}


class Site:
    """Its application notes each request, and holds those for /hold until it is let go."""

    def __init__(self):
        self.asked, self.served, self.go = [], [], threading.Event()
        self.admission = Admission(self._application, self._application)

    def _application(self, environ, start_response):
        self.served.append(environ["PATH_INFO"])
        if environ["PATH_INFO"] == "/hold":
            self.go.wait(60)
        start_response("200 OK", [])
        return [environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))]

    def ask(self, path, method="GET", parts=(b"",), leaves=False, **headers):
        """A task of the status, the headers and the body."""
        inbox, sent = asyncio.Queue(), asyncio.Queue()
        for number, part in enumerate(parts, 1):
            inbox.put_nowait(
                {"type": "http.request", "body": part, "more_body": number < len(parts)}
            )

        if leaves:
            inbox.put_nowait({"type": "http.disconnect"})

        async def reply():
            await self.admission(scope(path, method, **headers), inbox.get, sent.put)
            start, *rest = (sent.get_nowait() for _ in range(sent.qsize()))
            return start["status"], dict(start["headers"]), b"".join(each["body"] for each in rest)

        self.asked.append(asyncio.create_task(reply()))
        return self.asked[-1]

    async def fill_the_page_threads(self):
        held = [self.ask("/hold"), self.ask("/hold")]
        while len(self.served) < 2:
            await asyncio.sleep(0.01)
        self.served.clear()
        return held


@pytest.fixture
async def site():
    site = Site()
    yield site
    site.go.set()
    await asyncio.gather(*site.asked, return_exceptions=True)


@pytest.mark.parametrize(
    ("request_", "lane", "queue"),
    [
        (scope("/"), "pages", 2),
        (scope(reverse("board")), "pages", 2),
        (scope(reverse("board"), cookie="seated=1"), "pages", 0),
        (scope(reverse("board"), cookie="seated=1", accept="*/*"), "pages", 2),
        (scope(reverse("play"), "POST"), "pages", 1),
        (scope(reverse("api:summary", args=[GAME])), "pages", 0),
        (scope(TABLE), "tables", 0),
        (scope(reverse("race_game", args=[GAME])), "tables", 0),
        (scope(ROOM, cookie="sessionid=a"), "tables", 0),
        (scope(ROOM, cookie="sessionid=a", accept="*/*"), "pages", 2),
        (scope(ROOM), "pages", 2),
        (scope("/", cookie="a=b; seated=1"), "tables", 0),
        (scope(reverse("play"), "POST", cookie="seated=1"), "tables", 0),
        (scope(reverse("account_signup")), "pages", 2),
        (scope(reverse("account_signup"), "POST"), "slow", 0),
        (scope(reverse("own_data")), "slow", 0),
        (scope(reverse("replay", args=[GAME])), "slow", 0),
        (scope(reverse("review", args=[GAME])), "slow", 0),
        (scope(reverse("api:replay", args=[GAME])), "slow", 0),
        (scope(reverse("standings_csv", args=[GAME, "week"])), "slow", 0),
        (scope(reverse("admin:index")), "admin", 0),
        (scope("/static/site/icon.svg"), "files", 0),
    ],
)
def test_each_route_has_its_lane(request_, lane, queue):
    assert choose_lane(request_) == (lane, queue)


@pytest.mark.parametrize("path", [TABLE, ROOM], ids=["game", "race"])
async def test_a_table_waits_for_no_page_and_marks_its_browser(site, path):
    held = await site.fill_the_page_threads()
    status, headers, _ = await site.ask(path, cookie="sessionid=a")
    assert (status, headers[b"set-cookie"].split(b";")[0]) == (200, b"seated=1")
    assert not any(each.done() for each in held)


async def test_those_who_press_play_go_before_most_newcomers(site):
    await site.fill_the_page_threads()
    waiting = [site.ask("/") for _ in range(30)] + [site.ask("/play/", "POST") for _ in range(5)]
    for _ in range(10):
        await asyncio.sleep(0)
    assert not pressure.is_high()
    site.go.set()
    assert {status for status, _, _ in await asyncio.gather(*waiting)} == {200}
    assert site.served[:15].count("/play/") == 5
    assert pressure.is_high()


async def test_a_players_result_goes_before_a_crowd_that_has_pressed_play(site):
    await site.fill_the_page_threads()
    summary = reverse("api:summary", args=[GAME])
    waiting = [site.ask("/play/", "POST") for _ in range(30)] + [site.ask(summary)]
    for _ in range(10):
        await asyncio.sleep(0)
    site.go.set()
    await asyncio.gather(*waiting)
    assert summary in site.served[:10]


async def test_past_a_full_queue_a_newcomer_is_told_at_once_by_a_page_that_retries(site):
    await site.fill_the_page_threads()
    waiting = [site.ask("/") for _ in range(500)]
    status, headers, body = await site.ask("/")
    assert (status, b"tries again" in body) == (503, True)
    assert 5 <= int(headers[b"refresh"]) == int(headers[b"retry-after"]) <= 20
    site.go.set()
    assert {status for status, _, _ in await asyncio.gather(*waiting)} == {200}


async def test_a_request_that_waits_too_long_is_never_run_and_no_form_is_refreshed(site):
    await site.fill_the_page_threads()
    site.admission._lanes["pages"]._queues[:2] = [Queue(10, 0.01)] * 2
    posts = (site.ask(path, "POST") for path in ("/play/", "/leagues/", "/api/v1/games"))
    play, form, api = await asyncio.gather(*posts)
    site.go.set()
    assert [reply[0] for reply in (play, form, api)] == [503] * 3
    assert (b"refresh" in play[1], b"refresh" in form[1]) == (True, False)
    assert "That didn’t go through" in form[2].decode()
    assert json.loads(api[2]) == {"detail": admission._BUSY}
    assert (await site.ask("/"))[0] == 200
    assert site.served == ["/"]


async def test_no_clock_starts_for_someone_who_closed_the_tab_while_waiting(site):
    await site.fill_the_page_threads()
    await site.ask("/play/", "POST", leaves=True)
    site.go.set()
    await asyncio.gather(site.ask("/"), site.ask("/"))
    assert site.served == ["/", "/"]


async def test_pages_wait_while_the_event_loop_has_a_backlog_but_tables_dont(site):
    page, table = site.ask("/"), site.ask(TABLE)
    while not table.done():
        time.sleep(0.005)  # as a turn full of moves does
        await asyncio.sleep(0)
    assert site.served == [TABLE]
    assert (await page)[0] == 200


async def test_a_chunked_body_arrives_whole(site):
    assert (await site.ask("/", "POST", parts=[b"one ", b"two"]))[2] == b"one two"


async def test_a_cancelled_request_lets_its_thread_finish(site):
    held = await site.fill_the_page_threads()
    held[0].cancel()
    assert not (await asyncio.wait(held, timeout=0.05))[0]
    site.go.set()
    await asyncio.wait(held)
    assert (await site.ask("/"))[0] == 200
