"""Accounts, live boards, leagues, replays and moderation, on a site that the demo has filled."""

import re
import subprocess
from uuid import UUID

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import faults
from tests.support.decks import best_line
from tests.support.processes import ACESUP, Server, environment, prepare
from tests.support.visitor import Visitor

PASSWORD = "a long phrase"


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    prepare(folder)
    staff = ["createsuperuser", "--noinput", "--username=boss", "--email="]
    for command in (["demo", "--days=2", "--players=5"], staff):
        settings = environment(folder, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
        subprocess.run([*ACESUP, *command], env=settings, check=True, capture_output=True)
    with Server(folder, ACESUP_HOLD_UNDER_MS="100") as server:
        yield server


def finish(table):
    table.button("Finish").click()
    table.button("Yes, finish").click()
    table.expect_text("Verified")


def test_a_guest_signs_up_on_a_phone_and_signs_in_on_a_desktop(visit):
    phone = visit(320, 568)
    phone.play_daily()
    finish(phone)
    phone.follow("You play as")
    phone.follow("Sign up")
    phone.page.get_by_label("Name").fill("<Zoë>")
    phone.page.get_by_label(re.compile("^Password")).fill("short")
    phone.button("Sign up").click()
    phone.expect_text("too short")
    assert faults(phone.page) == []
    phone.page.get_by_label(re.compile("^Password")).fill(PASSWORD)
    phone.button("Sign up").click()
    phone.expect_text("You are signed in as <Zoë>.")

    desktop = visit()
    desktop.play_daily()
    desktop.page.goto("/accounts/login/")
    desktop.page.get_by_label("Name").fill("<zoë>")
    desktop.page.get_by_label("Password").fill(PASSWORD)
    desktop.button("Sign in").click()
    desktop.follow("Boards")
    expect(desktop.page.locator("tr.mine")).to_contain_text("<Zoë>")
    desktop.follow("Back to your game")
    desktop.expect_text("Finished.")


def test_a_board_follows_others_as_they_play_and_marks_the_field(visit, server):
    table, rival = visit(), Visitor(server.url)
    table.play_daily()
    finish(table)
    table.follow("Leaderboard")
    rank = int(table.page.locator("tr.mine .rank").inner_text())
    chart = table.page.get_by_role("img", name="Cards left")
    expect(chart).to_have_accessible_name(re.compile(r"You: 52. Expert bot: 4. Proven best: 4"))

    with rival.table(rival.start()) as other:
        table.expect_text("1 playing now")
        while not (discards := [each for each in other.state["legal"] if each[0] == "x"]):
            other.play(["d"])
        other.play([discards[0], "finish"])
        table.expect_text(other.receive("result")["best"]["name"])
    expect(table.page.locator("tr.mine .rank")).to_have_text(str(rank + 1))
    expect(chart).to_have_accessible_name(re.compile("1 left 51"))
    table.expect_text("0 playing now")


def test_the_bots_view_ranks_a_bot_as_it_finishes_and_fits_a_phone(visit, server):
    phone, bot = visit(320, 568), Visitor(server.url)
    phone.page.goto("/leaderboard/")
    phone.follow("Bots")
    phone.expect_text("1 bot")
    with bot.table(bot.start(bot=True)) as socket:
        socket.send("finish")
        number = socket.receive("result")["best"]["player"]
    ((boss,),) = server.sql("SELECT id FROM players_player WHERE username = 'boss'")
    named = "UPDATE players_player SET owner_id = ?, is_guest = false WHERE id = ?"
    server.sql(named, boss, number)
    expect(phone.page.locator(f'[data-player="{number}"] .owner')).to_be_visible()
    expect(phone.page.locator(".top .rank")).to_have_text(["1", "2"])
    phone.expect_text("2 bots")
    assert faults(phone.page) == []


def test_a_friend_joins_a_league_by_its_link_and_shows_on_its_live_board(visit):
    owner, friend = visit(), visit(390, 760)
    owner.page.goto("/leagues/")
    owner.page.get_by_label("League name").fill("Lunch table")
    owner.button("Create league").click()
    friend.page.goto(owner.page.get_by_label("Invitation link").input_value())
    friend.button("Join").click()
    friend.expect_text("2 members")
    owner.follow("The whole board")
    friend.play_daily()
    finish(friend)
    expect(owner.page.locator(".top tr")).to_have_count(1)
    with owner.page.expect_download() as download:
        owner.page.get_by_role("link", name="Download as CSV").click()
    assert download.value.suggested_filename.startswith("lunch-table-")


def test_a_closed_days_entry_is_watched(visit, server):
    table = visit(390, 760)
    ((yesterday,),) = server.sql("SELECT min(date) FROM deals_day")
    table.page.goto(f"/leaderboard/{yesterday}/")
    assert faults(table.page) == []
    table.follow("watch the replay")
    table.button("Play").click()
    table.expect_text(re.compile("Move [1-9]"))
    table.button("Pause").click()
    table.page.get_by_role("slider").press("End")
    expect(table.page.locator("#caption")).to_have_text(re.compile("Won|No more discards"))
    assert faults(table.page) == []


def test_a_held_win_is_watched_and_approved_and_its_owner_sees_that_at_once(visit, server):
    player, staff = Visitor(server.url), visit()
    with player.table(game := player.start()) as socket:
        ((deck,),) = server.sql("SELECT deck FROM play_game ORDER BY id DESC LIMIT 1")
        socket.play(best_line(deck))
        assert socket.receive("result")["status"] == "held"
    table = visit()
    cookies = player.http.cookies.items()
    table.page.context.add_cookies([{"name": n, "value": v, "url": server.url} for n, v in cookies])
    table.page.goto(game["url"])
    table.expect_text("Held for a moderator")

    staff.sign_in_to_admin("boss", PASSWORD)
    staff.page.locator("dt:text('Results held') + dd a").click()
    staff.follow(re.compile("^Watch$"))
    staff.button("Watch it").click()
    staff.follow("Moderate")
    staff.button("Approve").click()
    table.expect_text(re.compile("Verified: rank [12] of"))  # the demo's quick bot may have won too


def test_a_ghost_runs_beside_the_daily_only_once_chosen(visit, server):
    table = visit(320, 568)
    table.page.clock.install()
    table.play_daily()
    ghost = table.page.get_by_role("list", name="Ghost")
    expect(ghost).to_be_hidden()
    table.page.goto("/")
    table.page.get_by_label("Play beside a ghost").select_option("The expert bot")
    table.button("Continue").click()
    table.expect_version(0)
    expect(ghost).to_contain_text("Expert")
    assert faults(table.page) == []
    table.page.clock.fast_forward("05:00")
    cards_left = Visitor(server.url).get("days/today/leaderboard")["expert"]["cards_left"]
    expect(ghost).to_contain_text(f"{52 - cards_left} behind")


def test_a_long_game_is_watched_in_parts(visit, server):
    ((game, public_id),) = server.sql(
        "SELECT id, public_id FROM play_game WHERE closes_at IS NOT NULL ORDER BY closes_at LIMIT 1"
    )
    server.sql("DELETE FROM play_logentry WHERE game_id = ?", game)
    rows = ", ".join(f"({game}, {at}, '{'ud'[at % 2]}', {at})" for at in range(1, 5001))
    server.sql(f"INSERT INTO play_logentry (game_id, number, action, at_ms) VALUES {rows}")
    table = visit(390, 760)
    table.page.goto(f"/replays/{UUID(str(public_id))}/")
    table.follow("Next part")
    table.expect_text("Move 300 of 5000")
    table.page.get_by_role("slider").press("End")
    table.expect_text("Move 600 of 5000")
    assert faults(table.page) == []
    table.button("Next part").click()
    expect(table.page.locator("[aria-current]", has_text="601")).to_be_visible()
