"""A site under ACESUP_PATH_PREFIX gives out no address outside it."""

import re
import subprocess

import httpx
import pytest
from django.contrib.admindocs.views import extract_views_from_urlpatterns
from django.core.exceptions import ImproperlyConfigured

from acesup_site.environment import path_prefix
from acesup_site.server.admission import choose_lane
from acesup_site.server.prefix import is_outside
from acesup_site.urls import urlpatterns
from tests.support.crawler import Crawler
from tests.support.processes import Server, acesup_after, environment, prepare

PREFIX = "/club/aces"
PASSWORD = "a long phrase"
#: Those that need no id, so that a new page is crawled even if nothing links to it.
ROUTES = [
    route
    for _, route, *_ in extract_views_from_urlpatterns(urlpatterns)
    if not re.search(r"[<(^]", route)
]
FILL = f"""
from datetime import timedelta
from django.core.management import call_command
from django.utils import timezone
from game.events.models import Event
from game.players.models import Player
call_command("demo", days=1, players=3)
Player.objects.create_superuser("boss", password={PASSWORD!r})
Event.objects.create(title="Friday", starts_at=timezone.now() + timedelta(hours=1))
raise SystemExit
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    prepare(folder := tmp_path_factory.mktemp("site"))
    subprocess.run(acesup_after(FILL), env=environment(folder), check=True, capture_output=True)
    with Server(folder, ACESUP_PATH_PREFIX=PREFIX, ACESUP_METRICS_TOKEN="token") as server:
        server.home = f"{server.url}{PREFIX}/"
        yield server


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.home, trust_env=False, timeout=60) as client:
        yield client


def test_no_link_form_file_socket_redirect_or_cookie_leaves_the_prefix(server, http):
    stranger, member = Crawler(http, server.home), Crawler(http, server.home)
    stranger.crawl(*[route for route in ROUTES if not route.startswith("admin/")], "no-such-page/")

    def post(route, **body):
        reply = http.post(route, headers={"X-CSRFToken": http.cookies["csrftoken"]}, **body)
        assert not reply.is_error, reply.text
        return member.read(reply) or [reply.json()["url"]]

    starts = [
        *post("admin/login/", data={"username": "boss", "password": PASSWORD}),
        *post("play/"),
        *post("leagues/", data={"name": "Friends"}),
        *post("api/v1/games", json={"mode": "practice"}),
        *post("api/v1/races", json={}),
    ]
    member.crawl(*starts, *ROUTES)

    assert sorted(stranger.faults | member.faults) == []
    opened = "\n".join(url.path for url in member.opened)
    for part in ["/games/", "/replays/", ".csv", ".ics", "/change/", "openapi", "manifest", ".svg"]:
        assert part in opened
    sockets = set(re.findall(r"/ws/(\w+)/", " ".join(member.given)))
    assert sockets >= {"games", "boards", "leagues"}


def test_the_crawler_finds_each_kind_of_fault():
    page = """<a href="../up">, <form action="/a">, <p data-socket="/ws/b/">http://site/c</p>"""
    headers = {"Content-Type": "text/html", "Set-Cookie": "d=1; Path=/", "Location": "/e"}
    site = httpx.MockTransport(lambda _: httpx.Response(200, text=page, headers=headers))
    crawler = Crawler(httpx.Client(transport=site), "http://site/aces/")
    crawler.crawl("")
    found = {fault.split()[-1] for fault in crawler.faults}
    assert found == {"../up", "/a", "/ws/b/", "http://site/c", "Path=/", "/e"}


def test_the_printed_addresses_and_the_root_lead_to_the_site(server, http):
    assert f"ready at {server.home}\n" in server.output
    assert f"Admin: {server.home}admin/\n" in server.output
    for start in ("/", PREFIX):
        reply = http.get(server.url + start, follow_redirects=True)
        assert (reply.status_code, reply.url.path) == (200, f"{PREFIX}/")
    for path in ("/help/", f"{PREFIX}high/", "/static/site/icon.svg"):
        reply = http.get(server.url + path)
        assert (reply.status_code, f"is at {PREFIX}/" in reply.text) == (404, True)


def test_a_proxy_that_cuts_the_prefix_off_is_told_so_and_not_sent_in_circles(server, http):
    onward = http.get(f"{server.url}/").headers["Location"]
    reply = http.get(server.url + onward.removeprefix(PREFIX))
    assert (reply.status_code, "cut the prefix off" in reply.text) == (404, True)
    assert re.search("WARNING.*ACESUP_PATH_PREFIX", server.output)


def test_health_is_on_both_sides_of_the_prefix_and_metrics_only_outside(server, http):
    def answers(route):
        token = {"Authorization": "Bearer token"}
        urls = f"{server.url}/{route}", route
        return [http.get(url, headers=token).is_success for url in urls]

    assert (answers("health/ready"), answers("metrics")) == ([True, True], [True, False])


@pytest.mark.parametrize("prefix", ["/play", "/api", "/admin", "/static"])
def test_a_prefix_may_be_the_name_of_a_route(settings, prefix):
    def lanes(start):
        paths = ["/", "/play/", "/api/v1/games", "/admin/", "/static/a.js", "/games/1/"]
        return [choose_lane({"path": start + p, "method": "POST", "headers": []}) for p in paths]

    plain = lanes("")
    settings.PATH_PREFIX, settings.STATIC_URL = prefix, f"{prefix}/static/"
    assert lanes(prefix) == plain
    assert (is_outside(f"{prefix}/"), is_outside(f"{prefix}s/")) == (False, True)


@pytest.mark.parametrize(("given", "read"), [("aces/", "/aces"), ("/", ""), ("/a/b", "/a/b")])
def test_a_prefix_is_read_with_or_without_its_slashes(monkeypatch, given, read):
    monkeypatch.setenv("ACESUP_PATH_PREFIX", given)
    assert path_prefix() == read


@pytest.mark.parametrize(
    "given", ["https://example.org/aces", "/a b", "/..", "/metrics", "/health"]
)
def test_a_bad_prefix_is_refused_by_name(monkeypatch, given):
    monkeypatch.setenv("ACESUP_PATH_PREFIX", given)
    with pytest.raises(ImproperlyConfigured, match=f"ACESUP_PATH_PREFIX is '{given}'"):
        path_prefix()
