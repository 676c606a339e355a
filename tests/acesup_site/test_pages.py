"""What every page carries, and the pages of errors."""

import re

import pytest
from django.contrib.staticfiles.finders import find
from django.templatetags.static import static
from django.test import Client

from game.play.new_games import start_daily
from tests.support.games import new_player
from tests.support.processes import ROOT


def test_no_template_has_inline_script_or_style_and_the_policy_allows_none(client, day):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    inline = re.compile(r"<script(?![^>]* src=)|<style|\s(style|on[a-z]+)=")
    pages = list((ROOT / "templates").rglob("*.html"))
    assert pages
    assert [page.name for page in pages if inline.search(page.read_text())] == []


def test_every_file_that_a_template_names_exists():
    pages = [page.read_text() for page in (ROOT / "templates").rglob("*.html")]
    names = set(re.findall(r"""{% static ['"]([^|%]+?)['"] """, "".join(pages)))
    assert "pages/table.js" in names
    assert [name for name in names if not find(name)] == []


def test_a_link_has_a_preview_and_the_site_can_be_installed(client, day):
    page = client.get("/").text
    assert '<meta property="og:title" content="Aces Up #1' in page
    image = re.search(r'og:image" content="http://testserver/static/(.*?)"', page)[1]
    manifest = client.get(re.search(r'rel="manifest" href="(.*?)"', page)[1]).json()
    icons = [icon["src"].removeprefix("/static/") for icon in manifest["icons"][1:]]
    favicon = client.get("/favicon.ico").url.removeprefix("/static/")
    # These addresses are kept by others, so they are the sources' own names, without a hash.
    assert all(map(find, [image, favicon, *icons]))


@pytest.mark.parametrize(
    ("status", "reason"),
    [(400, "host name"), (403, "played once"), (404, "no page"), (500, "The fault is ours")],
)
def test_an_error_page_is_styled_and_names_its_cause(day, monkeypatch, status, reason):
    client, game = Client(raise_request_exception=False), start_daily(new_player())
    client.force_login(game.player)
    monkeypatch.setattr("acesup_site.views.ensure_day", None)
    reply = {
        400: lambda: client.get("/help/", headers={"host": "elsewhere.example"}),
        403: lambda: client.post(f"{game.get_absolute_url()}restart/"),
        404: lambda: client.get("/nothing/"),
        500: lambda: client.get("/"),
    }[status]()
    assert reply.status_code == status
    assert reason in reply.text
    assert static("pages/base.css") in reply.text
