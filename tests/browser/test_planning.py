"""An operator plans a month, imports a file and voids a day, with a real worker behind them."""

import re
import subprocess
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import faults
from tests.support.decks import HARD, UNWINNABLE
from tests.support.games import PASSWORD
from tests.support.processes import ACESUP, Server, environment, prepare
from tests.support.visitor import Visitor


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    prepare(folder := tmp_path_factory.mktemp("site"))
    command = [*ACESUP, "createsuperuser", "--noinput", "--username=boss", "--email="]
    settings = environment(folder, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    subprocess.run(command, env=settings, check=True, capture_output=True)
    with Server(folder) as server:
        yield server


@pytest.fixture
def ahead(server):
    today = date.fromisoformat(Visitor(server.url).get("days/today")["date"])
    return lambda days: str(today + timedelta(days=days))


def sign_in(staff):
    staff.sign_in_to_admin("boss", PASSWORD)
    return staff, staff.page


def test_a_gap_gets_a_pasted_deck_that_is_graded_stepped_through_and_test_played(visit, ahead):
    staff, page = sign_in(visit())
    page.goto(f"/admin/deals/day/calendar/?month={ahead(80)[:7]}")
    staff.follow("No deal yet")
    page.get_by_label("Title").fill("A bad hand")
    page.get_by_label("Or a deck").fill(UNWINNABLE)
    staff.button("Save").click()
    staff.expect_text("This deal can't be won")
    page.get_by_label("Play it even if").check()
    staff.button("Save").click()

    staff.expect_text(re.compile(r"Unwinnable: \d+ left"))
    expect(page.locator(".rounds .card")).to_have_count(52)
    staff.button("Next move").click()
    staff.expect_text("Move 1 of")
    page.get_by_role("slider").press("End")
    staff.expect_text("No more discards")
    assert faults(page, "#content") == []
    staff.button("Test-play").click()
    staff.expect_version(0)
    assert staff.columns() == [[card] for card in UNWINNABLE.split()[:4]]

    page.goto("/admin/deals/day/fill/")
    page.get_by_label("To:").fill(ahead(17))
    staff.button("Fill").click()
    staff.expect_text("Done: 3 of 3")
    staff.follow("Open the calendar")
    assert faults(page, "#content") == []


def test_on_a_phone_a_file_is_imported_and_a_begun_day_voided(visit, server, ahead):
    staff, page = sign_in(visit(390, 760))
    page.goto("/admin/deals/day/calendar/")
    assert faults(page, "#content") == []
    staff.follow("Import")
    table = f"Date;Seed;Title\r\n{ahead(3)};12345.0;Café\r\n".encode("cp1252")
    page.get_by_label("File").set_input_files({"name": "a.csv", "mimeType": "", "buffer": table})
    staff.button("Preview").click()
    staff.expect_text("0 new, 1 replaced")
    staff.button("Confirm import").click()
    staff.follow("Export")
    page.get_by_label("Days").select_option("All days")
    with page.expect_download() as download:
        staff.button("Download").click()
    assert re.search(f"{ahead(3)},12345,.*,Café,", download.value.path().read_text())

    Visitor(server.url).start()
    page.goto("/admin/deals/weekday/")
    assert faults(page, "#result_list") == []
    page.goto("/admin/deals/day/")
    expect(page.locator("#result_list .field-state").first).to_be_in_viewport(ratio=1)
    staff.follow("(today)")
    staff.follow("Void the day")
    page.get_by_label("Notice to players").fill("The deck leaked")
    staff.button("Void the day").click()
    staff.expect_text("is void")
    staff.play_daily()
    staff.expect_text("This day is void: The deck leaked.")


def press_twice(page, name):
    """The first press reaches the server, and the browser then drops its answer for the second."""
    button = page.get_by_role("button", name=name, exact=True)
    button.evaluate(
        "button => fetch(location.href, {method: 'POST', redirect: 'manual',"
        " body: new URLSearchParams(new FormData(button.form, button))})"
    )
    button.click()


def test_an_encoding_is_corrected_and_a_double_click_imports_and_swaps_once(visit, ahead):
    staff, page = sign_in(visit(390, 760))
    page.goto("/admin/deals/day/import/")
    table = f"date,seed,ruls,title\n{ahead(40)},a,,Łódź\n{ahead(41)},b,,Kraków\n".encode("cp1250")
    page.get_by_label("File").set_input_files({"name": "a.csv", "mimeType": "", "buffer": table})
    staff.button("Preview").click()
    staff.expect_text("read as Windows-1252, which gives “£ódŸ”")
    staff.expect_text("The column “ruls” is skipped")
    assert faults(page, "#content") == []
    page.get_by_label("Encoding").select_option("cp1250")
    staff.button("Preview").click()
    staff.expect_text("read as Windows-1250")
    press_twice(page, "Confirm import")
    expect(page.locator(".messagelist li")).to_have_text([re.compile("Imported: 2 new")])

    for days in (40, 41):
        page.get_by_role("row", name=ahead(days)).get_by_role("checkbox").check()
    page.get_by_label("Action:").select_option("Swap two days")
    press_twice(page, "Go")
    expect(page.locator(".messagelist li")).to_have_text([re.compile("Swapped")])
    expect(page.get_by_role("row", name=ahead(41))).to_contain_text("Łódź")


def test_a_form_from_before_a_new_sign_in_is_saved(visit, server, ahead):
    staff, page = sign_in(visit())
    page.goto(f"/admin/deals/day/calendar/?month={ahead(160)[:7]}")
    staff.follow("No deal yet")
    page.get_by_label("Title").fill("From an old tab")
    page.get_by_label("Or a deck").fill(HARD)
    other = staff.another_tab("/admin/")
    other.button("Log out").click()
    other.expect_text("Logged out")
    sign_in(other)
    staff.button("Save").click()
    staff.expect_text("Move 0 of")
    assert server.sql("SELECT count(*) FROM deals_day WHERE title = 'From an old tab'") == [(1,)]
