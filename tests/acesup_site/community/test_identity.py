"""The name, logo, colour and announcement that staff set in the admin."""

import io
import random
import re
import warnings

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from acesup_site.community import colours, identity
from acesup_site.community.logos import read_logo
from acesup_site.community.models import Site
from tests.support.games import new_account, signed_in
from tests.support.pictures import SVG, picture

ADMIN = "/admin/community/site/1/change/"


@pytest.fixture
def save(admin_client, day):
    def save(logo=None, file_name="logo.png", **fields):
        if logo is not None:
            fields["new_logo"] = SimpleUploadedFile(file_name, logo)
        return admin_client.post(ADMIN, {"name": "Acme Aces", "language": "en", **fields})

    return save


def address(page, pattern):
    return re.search(pattern + '"([^"]+)"', page)[1]


def test_a_site_with_nothing_set_keeps_the_games_own_looks(client, day):
    page = client.get("/").text
    assert "<title>Today’s deal · Aces Up</title>" in page
    assert address(page, 'og:image" content=') == "http://testserver/static/site/preview.jpg"
    assert "accent-" not in page
    manifest = client.get(address(page, 'rel="manifest" href=')).json()
    assert (manifest["name"], manifest["id"], len(manifest["icons"])) == ("Aces Up", "/", 3)
    assert client.get("/favicon.ico").url == "/static/site/icon-192.png"


def test_titles_previews_the_manifest_and_the_admin_follow_the_name(client, admin_client, save):
    assert save(name="R&D <Aces>").status_code == 302
    page = client.get("/").text
    assert "· R&amp;D &lt;Aces&gt;</title>" in page
    assert 'og:title" content="R&amp;D &lt;Aces&gt; #1: today’s deal"' in page
    assert 'og:site_name" content="R&amp;D &lt;Aces&gt;"' in page
    assert client.get(address(page, 'rel="manifest" href=')).json()["name"] == "R&D <Aces>"
    assert "R&amp;D &lt;Aces&gt; admin" in admin_client.get("/admin/").text
    for path in ["/", "/help/", "/nowhere/", "/accounts/login/"]:
        assert "<Aces>" not in client.get(path).text


@pytest.mark.parametrize(
    ("kind", "mode"), [("PNG", "P"), ("JPEG", "CMYK"), ("WEBP", "RGBA"), ("GIF", "L")]
)
def test_a_logo_becomes_the_headers_picture_the_icons_and_the_preview(client, save, kind, mode):
    assert save(picture(kind, mode=mode)).status_code == 302
    page = client.get("/").text
    icons = client.get(address(page, 'rel="manifest" href=')).json()["icons"]
    urls = [address(page, "<img src="), address(page, 'og:image" content=')]
    replies = [client.get(url) for url in [*urls, *(icon["src"] for icon in icons)]]
    sizes = [Image.open(io.BytesIO(reply.content)).size for reply in replies]
    assert sizes == [(288, 96), (1200, 630), (192, 192), (512, 512)]
    assert all("immutable" in reply["Cache-Control"] for reply in replies)


def test_a_logo_outlasts_other_changes_until_it_is_removed(client, save):
    save(picture())
    first = address(client.get("/").text, "<img src=")
    save(accent="#05a")
    assert client.get(first).status_code == 200
    assert "immutable" not in client.get(first)["Cache-Control"]
    save(remove_logo="on")
    assert "/static/site/icon." in client.get(first).url


def test_an_svg_logo_is_served_where_it_can_run_nothing(client, save):
    save(SVG.format("", "").encode("utf-16"), "Logo.SVG")
    reply = client.get(address(client.get("/").text, "<img src="))
    assert reply["Content-Type"] == "image/svg+xml"
    assert reply["Content-Security-Policy"].startswith("default-src 'none'")
    assert "sandbox" in reply["Content-Security-Policy"]


BAD_LOGOS = {
    "up to 1 MB": (picture() + bytes(1_000_000), "logo.png"),
    "25 million pixels": (picture(size=(6000, 5000), mode="1"), "logo.png"),
    "isn’t a PNG": (b"<html><script>alert(1)</script>", "logo.png"),
    "it is damaged": (picture()[:200], "logo.png"),
    "or SVG picture": (b"<html/>", "logo.svg"),
    "is empty": (b"", "logo.png"),
    "through &lt;script&gt;": (SVG.format("", "<script>alert(1)</script>").encode(), "a.svg"),
    "through onload": (SVG.format(' onload="alert(1)"', "").encode(), "a.svg"),
    "through href": (SVG.format("", '<a href="java&#9;script:alert(1)"/>').encode(), "a.svg"),
}


@pytest.mark.parametrize("error", BAD_LOGOS)
def test_a_bad_logo_is_refused_and_nothing_is_lost(save, error):
    save(picture())
    before = Site.objects.values().get()
    page = save(*BAD_LOGOS[error], announcement="Typed with care").text
    assert error in page
    assert "Typed with care" in page
    assert Site.objects.values().get() == before


@pytest.mark.parametrize("colour", ["blue", "#12345", "#00f; background: url(x)"])
def test_a_bad_colour_is_refused(save, colour):
    page = save(picture(), accent=colour).text
    assert "isn’t a colour. Write it like #0055aa." in page
    assert "choose the logo again" in page
    assert Site.objects.get().accent == ""


def test_the_accent_has_a_style_sheet(client, save):
    save(accent="05A")
    url = re.search(r'"(/identity/accent-0055aa.css)"', client.get("/").text)[1]
    assert "--wood: #0055aa;" in client.get(url).text


def test_contrast_is_the_standards():
    assert colours.contrast("#000000", "#ffffff") == pytest.approx(21)
    assert colours.contrast("#ffffff", "#767676") == pytest.approx(4.54, abs=0.01)


@given(st.binary(min_size=3, max_size=3))
def test_text_is_readable_whatever_the_accent(channels):
    shades = re.findall(r"#\w{6}", colours.style_sheet(f"#{channels.hex()}"))
    header, _, button, hovered, light_link, *on_paper, cream, dark_link = shades
    pairs = [(header, "#fbf8ee"), (button, "#1d2622"), (hovered, "#1d2622")]
    pairs += [(each, cream) for each in on_paper]
    pairs += [(light_link, paper) for paper in ("#fffdf7", "#f2ecdd", "#f0eadb", "#e6f2e8")]
    pairs += [(dark_link, paper) for paper in ("#1a2524", "#283634", "#213a32", "#3a3520")]
    assert min(colours.contrast(*pair) for pair in pairs) >= 4.5


def test_the_announcement_is_markdown_without_html(client, save):
    assert "HTML and scripts aren’t allowed" in save(announcement="<script>x</script>").text
    save(announcement="Final on **Friday**")
    assert "Final on <strong>Friday</strong>" in client.get("/help/").text


def test_only_staff_with_the_permission_reach_it(db):
    assert signed_in(new_account("Ann", is_staff=True)).get(ADMIN).status_code == 403
    assert not Site.objects.exists()


def test_another_processs_change_shows_and_an_outage_keeps_the_last(save, monkeypatch):
    save()
    Site.objects.update(name="Elsewhere")
    monkeypatch.setattr(identity, "FRESH_SECONDS", 0)
    assert identity.current_identity().name == "Elsewhere"

    def fail(*_):
        raise OperationalError

    monkeypatch.setattr(Site.objects, "values", fail)
    assert identity.current_identity().name == "Elsewhere"
    monkeypatch.setattr(identity, "_read_at", 0)


def test_a_damaged_picture_is_read_or_refused_and_never_a_fault():
    tags, chance = Image.Exif(), random.Random(1)
    tags.update({274: 6, 271: "Maker", 282: 72.0, 296: 2, 306: "2031:05:14 12:00:00"})
    outcomes = set()
    for kind in ["JPEG", "WEBP", "PNG"] * 200:
        content = bytearray(picture(kind, (12, 8), exif=tags))
        start = content.index(b"Maker") - 80
        for _ in range(3):
            content[start + chance.randrange(100)] = chance.randrange(16)
        try:
            with warnings.catch_warnings(action="ignore"):
                outcomes.add(read_logo(SimpleUploadedFile("logo", bytes(content))).type)
        except ValidationError:
            outcomes.add("refused")
    assert outcomes == {"image/png", "refused"}


def test_a_picture_is_turned_upright_and_keeps_its_16_bit_greys():
    tags = Image.Exif()
    tags[274] = 6
    Image.new("I;16", (4, 2), 8000).save(file := io.BytesIO(), "PNG", exif=tags)
    logo = Image.open(io.BytesIO(read_logo(SimpleUploadedFile("logo", file.getvalue())).content))
    assert (logo.size, logo.getpixel((0, 0))) == ((2, 4), (31, 31, 31, 255))
