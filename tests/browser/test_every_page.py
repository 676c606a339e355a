"""What every page owes its visitors: no fault that axe finds, and no sideways scrolling."""

from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import faults
from tests.support.decks import WINNABLE, losing_line
from tests.support.processes import Server
from tests.support.site_pages import PAGES


@pytest.fixture(params=[(320, 568, "light"), (1280, 800, "dark")], ids=str)
def table(visit, request):
    *size, scheme = request.param
    return visit(*size, color_scheme=scheme)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as server:
        yield server


@pytest.fixture(scope="module")
def yesterday(server):
    server.todays_deck()
    (today,) = server.sql("SELECT min(date) FROM deals_day")[0]
    return server.add_past_day(date.fromisoformat(today) - timedelta(days=1), WINNABLE)


def test_the_check_itself_finds_faults(table):
    table.page.set_content('<button></button><p style="width: 2000px">Wide')
    found = " ".join(faults(table.page))
    assert "button-name" in found
    assert "sideways" in found


def test_the_site(table, yesterday):
    page, found = table.page, []
    page.goto("/")
    found += faults(page)
    table.play_daily()
    table.button("Finish").click()
    table.button("Yes, finish").click()
    table.expect_text("Verified")
    found += faults(page)
    page.get_by_role("link", name="Review").click()
    table.expect_text("Proven best")
    found += faults(page)
    # The phone sees every page. The rest share their colours with the first ones.
    pages = PAGES if page.viewport_size["width"] < 400 else PAGES[:11]
    for path in [*pages, f"/leaderboard/{yesterday}/"]:
        page.goto(path)
        found += faults(page)
    page.goto("/leagues/")
    page.get_by_label("League name").fill("W" * 40)
    table.button("Create league").click()
    invitation = page.get_by_label("Invitation link").input_value()
    found += faults(page)
    table.follow("The whole board")
    found += faults(page)
    page.context.clear_cookies()
    page.goto(invitation)
    assert found + faults(page) == []


def test_the_table_its_dialogs_and_the_review(table):
    page, found = table.page, []
    table.practise(WINNABLE)
    page.keyboard.type("42")
    table.expect_version(1)
    found += faults(page)
    for name in ["Settings", "How to play", "Watch a bot", "Finish"]:
        table.button(name).press("Enter")
        expect(page.get_by_role("dialog")).to_be_visible()
        found += faults(page)
        page.keyboard.press("Escape")
    page.keyboard.type("u" + "".join(losing_line(WINNABLE)))
    table.expect_text("No more discards")
    found += faults(page)
    table.button("Share").press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    found += faults(page)
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Review").press("Enter")
    table.button("Yes, finish").click()
    expect(page.locator("#chart circle").first).to_be_visible()
    assert found + faults(page) == []


def test_a_past_daily_is_played_from_the_archive_and_marked_there(visit, yesterday):
    table = visit()
    archive, square = f"/archive/{yesterday:%Y-%m}/", f"Play {yesterday.day} {yesterday:%B}"
    table.page.goto(archive)
    table.button(square).click()
    table.expect_version(0)
    table.expect_text("#1, unranked")
    table.play(["x4"])
    table.button("Finish").click()
    table.button("Yes, finish").click()
    table.expect_text("Finished.")
    table.page.goto(archive)
    expect(table.button(square)).to_contain_text("51 left")
