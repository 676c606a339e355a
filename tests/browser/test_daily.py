"""Whole games, in Chromium against Daphne."""

import re

from playwright.sync_api import expect

from tests.support.decks import WINNABLE, best_line, losing_line
from tests.support.processes import Server


def test_a_visitor_wins_todays_deal_with_undo_and_ends_on_the_board(visit, server):
    table = visit(reduced_motion="no-preference")
    table.play_daily()
    deck = server.todays_deck()
    table.play(["d", "u"])
    assert table.columns() == [[card] for card in deck.split()[:4]]
    table.expect_text("marked “peeked”")

    line = best_line(deck)
    table.play(line[:10])
    table.page.emulate_media(reduced_motion="reduce")  # drawing every frame would double the time
    table.play(line[10:])
    table.expect_text("You won!")
    table.expect_text("Verified: rank 1 of")
    assert sorted(sum(table.columns(), [])) == ["AC", "AD", "AH", "AS"]  # noqa: RUF017
    time = re.search(r"4 cards left in (\S+)", table.page.locator("#ending").inner_text())[1]

    table.follow("Leaderboard")
    cells = table.page.locator("tr.mine > *")
    expect(cells).to_have_text(
        ["1", re.compile(r"you\s+peeked"), "4", time, re.compile(r"\d%"), "1", ""]
    )


def test_on_a_phone_a_stuck_game_is_ranked_and_can_be_taken_back(visit, server):
    table = visit(390, 760, has_touch=True, is_mobile=True)
    table.play_daily()
    table.play(losing_line(server.todays_deck()))
    table.expect_text("No more discards")
    table.expect_text("Verified: rank")
    score = table.page.locator("#ending-score").inner_text()

    table.play(["u"])
    expect(table.page.locator("#ending")).to_be_hidden()
    table.tap(table.button("Finish"))
    table.tap(table.button("Keep playing"))
    table.tap(table.button("Finish"))
    table.tap(table.button("Yes, finish"))
    table.expect_version(table.version + 1)
    table.expect_text(score)
    table.page.reload()
    table.expect_text(score)


def test_the_rank_shows_even_if_its_notice_is_lost(visit):
    def without_results(socket):
        server = socket.connect_to_server()
        server.on_message(lambda text: '"type":"result"' in text or socket.send(text))

    table = visit()
    table.page.route_web_socket("**/ws/**", without_results)
    table.play_daily()
    table.button("Finish").click()
    table.button("Yes, finish").click()
    table.expect_text("Verified: rank")


def test_the_table_reconnects_by_itself_after_a_restart(visit, tmp_path):
    with Server(tmp_path) as server:
        table = visit(url=server.url)
        table.play_daily()
        table.play(["d"])
    table.expect_text("Reconnecting")
    with Server(tmp_path, port=server.port):
        expect(table.page.get_by_text("Reconnecting")).to_be_hidden()
        table.play(["d"])
    assert [len(column) for column in table.columns()] == [3] * 4


def test_pressing_play_twice_sends_one_request(visit):
    table = visit()
    table.page.goto("/")
    presses = table.button("Play").evaluate(
        """button => {
            const sent = [];
            addEventListener("submit", event => sent.push(!event.defaultPrevented));
            button.click();
            button.click();
            return sent;
        }"""
    )
    assert presses == [True, False]
    table.expect_version(0)


def test_the_home_page_fetches_the_table_before_the_clock_starts(visit):
    table = visit()
    table.page.goto("/", wait_until="networkidle")
    table.button("Play").click()
    table.expect_version(0)
    fetched = table.page.evaluate(
        "performance.getEntriesByType('resource').map(file => [file.name, file.transferSize])"
    )
    assert len([name for name, _ in fetched if "/pages/table." in name]) == 2
    assert [name for name, size in fetched if size and name.endswith((".js", ".css"))] == []


def test_a_tab_left_overnight_offers_the_new_deal(visit):
    table = visit()
    table.page.clock.install()
    table.play_daily()
    offer = table.page.get_by_role("link", name="A new deal is ready")
    table.page.clock.fast_forward("01:00:00")
    expect(offer).to_be_hidden()
    table.page.clock.fast_forward("23:00:00")
    offer.click()
    expect(table.page.get_by_role("timer")).to_have_text(re.compile(r"^1[0-2]:\d\d:\d\d$"))


def test_the_table_page_loads_in_under_70_kb(visit):
    table = visit()
    table.practise(WINNABLE)
    table.page.context.new_cdp_session(table.page).send("Network.clearBrowserCache")
    table.page.goto(table.page.url, wait_until="networkidle")
    sizes = table.page.evaluate(
        "performance.getEntries().filter(it => 'transferSize' in it).map(it => it.transferSize)"
    )
    assert 40_000 < sum(sizes) < 70_000


def test_a_first_game_fetches_a_dozen_files_and_a_second_visit_none(visit, server):
    table, fetched = visit(), []

    def note_files():
        table.page.wait_for_load_state("networkidle")
        files = table.page.evaluate("performance.getEntriesByType('resource').map(f => f.toJSON())")
        fetched.extend(f["name"] for f in files if "/static/" in f["name"] and f["transferSize"])

    table.page.goto("/")
    note_files()
    table.button("Play").click()
    table.expect_version(0)
    table.type(losing_line(server.todays_deck()))
    table.expect_text("Verified: rank")
    note_files()
    assert 6 <= len(fetched) <= 12, fetched

    fetched.clear()
    table.page.reload()
    note_files()
    assert fetched == []
