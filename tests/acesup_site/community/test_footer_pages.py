"""Pages in Markdown, and the privacy page to start from."""

import logging

import pytest

from acesup_site.community.models import Page
from acesup_site.operations.logs import DiscreetFormatter
from leaderboard.reports import queue

ADD = "/admin/community/page/add/"
FIELDS = {"title": "Imprint", "slug": "imprint", "language": "en", "is_published": "on", "place": 0}


def test_a_page_is_linked_from_the_footer_until_it_is_deleted(client, admin_client, day):
    admin_client.post(ADD, {**FIELDS, "text": "## Acme\nRoad 1\nBonn\n\n|a|\n|-:|\n|b|"})
    assert '<a href="/pages/imprint/" lang="en">Imprint</a>' in client.get("/").text
    page = client.get("/pages/imprint/").text
    assert "<h2>Acme</h2>\n<p>Road 1<br />\nBonn</p>" in page
    assert "<td>b</td>" in page
    Page.objects.get().delete()
    assert "Imprint" not in client.get("/").text
    assert client.get("/pages/imprint/").status_code == 404


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("<script>alert(1)</script>", "HTML and scripts aren’t allowed"),
        ("Hello <img src=x onerror=alert(1)>", "HTML and scripts aren’t allowed"),
        ("[Go](javascript:alert(1))", "A link must lead to a page"),
        ("![Dot](//elsewhere.example/dot.png)", "no pictures from other sites"),
    ],
)
def test_script_is_refused_and_never_rendered(client, admin_client, text, error):
    assert error in admin_client.post(ADD, {**FIELDS, "text": text}).text
    assert not Page.objects.exists()
    Page.objects.create(title="Old", slug="old", text=text)
    shown = client.get("/pages/old/").text.partition("<article")[2].partition("</article")[0]
    assert not any(markup in shown for markup in ("<script", "<img src=x", 'href="javascript'))


def test_a_page_comes_in_the_visitors_language_or_else_another(client, db):
    Page.objects.create(title="Impressum", slug="imprint", language="de", text="Firma")
    Page.objects.create(title="Imprint", slug="imprint", text="Company")
    for language, title, other in [("de", "Impressum", "Imprint"), ("fr", "Imprint", "Impressum")]:
        page = client.get("/pages/imprint/", headers={"Accept-Language": language}).text
        assert page.count(f">{title}<") == 2
        assert other not in page


def test_only_staff_see_a_draft(client, admin_client):
    Page.objects.create(title="Terms", slug="terms", text="Soon", is_published=False)
    assert client.get("/pages/terms/").status_code == 404
    assert "/pages/terms/" not in client.get("/help/").text
    assert "This is a draft" in admin_client.get("/pages/terms/").text


def test_the_privacy_page_starts_from_the_sites_own_periods(client, admin_client, settings):
    def start():
        return admin_client.get(f"{ADD}?privacy=en").context["adminform"].form.initial

    assert f"{ADD}?privacy=de" in admin_client.get("/admin/community/page/").text
    settings.KEEP_PRACTICE_DAYS = 0
    assert "practice game is deleted" not in start()["text"]
    settings.KEEP_PRACTICE_DAYS = 30
    saved = admin_client.post(ADD, FIELDS | start(), follow=True)
    assert "published with this in it: [Write here" in saved.text
    page = client.get("/pages/privacy/").text
    assert "A practice game is deleted after 30 days." in page
    assert f"A report is deleted {queue.KEPT_FOR.days} days after" in page


def test_the_longest_page_can_be_saved_in_two_byte_letters(admin_client):
    assert 'enctype="multipart/form-data"' in admin_client.get(ADD).text
    assert admin_client.post(ADD, {**FIELDS, "text": "ж" * 30_000}).status_code == 302


def test_the_log_holds_no_visitors_address_as_the_privacy_page_says():
    warning = "<WebSocketProtocol client=['203.0.113.7', 5555] path=b'/'> took too long"
    assert "203" not in DiscreetFormatter().format(logging.makeLogRecord({"msg": warning}))[24:]
