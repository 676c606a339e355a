"""The site's own files, through the ASGI application."""

import re
import zlib
from pathlib import Path

import httpx
import pytest
from django.contrib.staticfiles.finders import find
from django.templatetags.static import static

from acesup_site.asgi import application

LARGE = "admin/js/vendor/jquery/jquery.js"


@pytest.fixture
async def http():
    transport = httpx.ASGITransport(application)
    async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
        yield client


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("pages/table.js", "text/javascript"),
        ("pages/base.css", "text/css"),
        ("play/back.svg", "image/svg+xml"),
    ],
)
async def test_a_hashed_file_is_compressed_and_kept_for_good(http, name, kind):
    headers = (await http.get(static(name))).headers
    assert headers["cache-control"] == "max-age=315360000, public, immutable"
    assert (headers["content-encoding"], headers["vary"]) == ("gzip", "Accept-Encoding")
    assert headers["content-type"].startswith(kind)
    assert headers["x-content-type-options"] == "nosniff"


async def test_an_unhashed_file_is_kept_for_a_minute_and_is_not_sent_twice(http):
    url = "/static/play/forecast.js"
    reply = await http.get(url)
    assert (reply.status_code, reply.headers["cache-control"]) == (200, "max-age=60, public")
    again = await http.get(url, headers={"if-none-match": reply.headers["etag"]})
    assert (again.status_code, again.content) == (304, b"")


async def test_a_large_file_is_one_gzip_stream(http):
    plain = await http.get(static(LARGE), headers={"accept-encoding": "identity"})
    assert plain.content == Path(find(LARGE)).read_bytes()
    async with http.stream("GET", static(LARGE), headers={"accept-encoding": "gzip"}) as reply:
        packed = b"".join([chunk async for chunk in reply.aiter_raw()])
    # Like a browser, this reads only the first stream.
    assert zlib.decompressobj(wbits=31).decompress(packed) == plain.content


async def test_a_joined_style_sheet_finds_its_pictures(http):
    sheet = await http.get(static("pages/table.css"))
    pictures = {sheet.url.join(url).path for url in re.findall(r'url\("(.+?)"\)', sheet.text)}
    assert pictures == set(map(static, ["play/back.svg", "play/mark.svg", "site/felt.svg"]))


@pytest.mark.parametrize(
    "name",
    [
        "",
        "site/",
        "%2e%2e/%2e%2e/secret_key",
        "play/messages.d.ts",
        "pages/table.0123456789ab.js",
        "pages/%00.0123456789ab.js",
        f"pages/{'x' * 300}.0123456789ab.js",
    ],
)
async def test_anything_else_is_missing_and_no_browser_remembers_that(http, name):
    reply = await http.get(f"/static/{name}")
    assert (reply.status_code, reply.headers["cache-control"]) == (404, "no-store")
