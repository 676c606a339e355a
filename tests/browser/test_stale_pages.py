"""Pages that stay open while something changes elsewhere."""

import re
import uuid

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import faults
from tests.support.decks import WINNABLE
from tests.support.games import PASSWORD
from tests.support.processes import Server, acesup_after

#: A day closes once the data folder has a file called "closed".
CLOSABLE = acesup_after(
    "from pathlib import Path\n"
    "from game.deals import calendar\n"
    "calendar.has_closed = lambda day: Path(os.environ['ACESUP_DATA_DIR'], 'closed').exists()"
)


@pytest.fixture
def account(visit):
    """A browser that is signed in, and the account's name."""
    table, name = visit(), uuid.uuid4().hex[:12]
    table.submit_account("signup", name, PASSWORD)
    return table, name


def test_tabs_from_before_a_sign_in_go_on_working(visit, account):
    home = visit()
    home.page.goto("/")
    table = home.another_tab()
    table.practise(WINNABLE)
    home.another_tab().submit_account("login", account[1], PASSWORD)

    home.button("Play").click()
    home.expect_version(0)
    table.come_back()
    table.button("Hint").click()
    expect(table.page.locator(".hinted").first).to_be_visible()
    table.play(["x4"])


def test_a_new_password_signs_the_other_devices_table_out_until_it_signs_in(visit, account):
    here, name = account
    there = visit(390, 760)
    there.submit_account("login", name, PASSWORD)
    for each in (here, there):
        each.practise(WINNABLE)

    changing = here.another_tab("/accounts/password/change/").page
    changing.get_by_label("Current password").fill(PASSWORD)
    for field in changing.get_by_label(re.compile("^New password")).all():
        field.fill("another long phrase")
    with changing.expect_navigation():
        changing.locator("main").get_by_role("button").click()

    there.page.keyboard.type("4")
    there.expect_text("You have been signed out")
    there.expect_version(0)
    assert faults(there.page) == []
    here.play(["x4"])

    there.follow("Sign in")
    there.page.get_by_label("Name").fill(name)
    there.page.get_by_label("Password").fill("another long phrase")
    there.button("Sign in").click()
    expect(there.button("Deal")).to_be_enabled()


def test_a_leagues_pages_follow_its_members_and_their_results(visit):
    owner, friend = visit(), visit(390, 760)
    owner.page.goto("/leagues/")
    owner.page.get_by_label("League name").fill("Lunch table")
    owner.button("Create league").click()
    invitation = owner.page.get_by_label("Invitation link").input_value()
    board, standings = (
        owner.another_tab(owner.page.get_by_role("link", name=name).get_attribute("href"))
        for name in ("The whole board", "All the standings")
    )
    friend.page.goto(invitation)
    friend.button("Join").click()
    owner.expect_text("2 members")
    playing = friend.another_tab()
    playing.play_daily()
    playing.button("Finish").click()
    playing.button("Yes, finish").click()
    name = owner.page.locator("#members bdi").nth(1).inner_text()
    for each, tables in [(owner, 2), (board, 1), (standings, 1)]:
        expect(each.page.locator("tr", has_text=name)).to_have_count(tables)

    # Saying no doesn't make the page ignore the yes that follows.
    owner.button("Remove").click()
    owner.page.keyboard.press("Enter")
    owner.button("Remove").press("Enter")
    owner.button("Yes, remove").click()
    owner.expect_text("Removed.")
    for each in (board, standings):
        expect(each.page.locator("tr", has_text=name)).to_have_count(0)
    friend.expect_text("You are in no such league")


def test_a_guests_league_page_stays_live_after_they_sign_in(visit, account):
    guest, friend = visit(), visit()
    guest.page.goto("/leagues/")
    guest.page.get_by_label("League name").fill("Lunch table")
    guest.button("Create league").click()
    invitation = guest.page.get_by_label("Invitation link").input_value()
    with guest.page.expect_navigation():
        guest.another_tab().submit_account("login", account[1], PASSWORD)
    friend.page.goto(invitation)
    friend.button("Join").click()
    guest.expect_text("2 members")


def test_an_open_board_turns_into_the_closed_one(visit, tmp_path):
    with Server(tmp_path, command=CLOSABLE) as server:
        table = visit(url=server.url)
        table.page.goto("/leaderboard/")
        expect(table.page.locator("#playing.live")).to_be_visible()
        (tmp_path / "closed").touch()
        table.expect_text("Play it, unranked")
        expect(table.page).to_have_url(re.compile(r"/leaderboard/[\d-]+/$"))
