"""How a game ends, and the ways on from there."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.decks import WINNABLE, deck_starting
from tests.support.table_page import TablePage

#: The aces, and then deals of one suit each, which can all be discarded at once.
AUTO_FINISHING = " ".join(
    ["AC AD AH AS"]
    + [rank + suit for suit in "CDH" for rank in "23456789TJQK"]
    + [rank + "S" for rank in "KQJT98765432"]
)
TO_THE_LAST_DEAL = "d1234" * 9 + "d4321" * 2

WATCH_THE_TABLE = """() => {
    window.seen = { counts: new Set(), animations: 0 };
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...all) {
        seen.animations++;
        return animate.apply(this, all);
    };
    const count = () => seen.counts.add(document.querySelectorAll(".column .card").length);
    new MutationObserver(count).observe(columns, { childList: true, subtree: true });
}"""


def finish(table):
    table.button("Finish").click()
    table.button("Yes, finish").click()
    table.expect_version(table.version + 1)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_auto_finish_and_the_celebration_move_unless_motion_is_reduced(visit, motion):
    table = visit(reduced_motion=motion)
    table.practise(AUTO_FINISHING, "full-stock")
    table.page.keyboard.type(TO_THE_LAST_DEAL)
    table.expect_version(len(TO_THE_LAST_DEAL))
    table.page.evaluate(WATCH_THE_TABLE)
    table.play(["d"])
    table.expect_text("You won!")
    counts, animations = table.page.evaluate("[[...seen.counts], seen.animations]")
    if motion == "reduce":
        assert (counts, animations) == ([8, 4], 0)
        assert table.page.evaluate("document.getAnimations().length") == 0
    else:
        assert counts == [8, 7, 6, 5, 4]
        assert animations > 50

    table.play(["u"])
    expect(table.page.locator("#ending")).to_be_hidden()
    expect(table.button("Deal")).to_have_accessible_name("Deal, 1 left")


def test_finishing_a_won_game_keeps_the_win_and_its_time(visit):
    table = visit()
    table.practise(deck_starting("AC AD AH AS"))
    finish(table)
    table.expect_text("You won!")
    table.expect_text("4 cards left in 0:00.0")


def test_a_win_that_was_undone_and_finished_explains_the_cards_on_the_table(visit):
    table = visit()
    table.practise(deck_starting("AS 2S AH AD 3C AC 5C 4C"))
    table.page.keyboard.type("2d143u")
    table.expect_version(6)
    finish(table)
    table.expect_text("4 cards left in")
    table.expect_text("The table is where you stopped, at 49 cards left.")


def test_share_copies_the_result(visit):
    table = visit(permissions=["clipboard-read", "clipboard-write"])
    table.play_daily()
    table.play(["d"])
    finish(table)
    table.expect_text("Verified")
    table.button("Share").click()
    table.expect_text("Copied.")
    copied = table.page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(
        r"Aces Up #1 · \w+\n52 cards left in \S+ · rank \d+ of \d+\n..\nhttp\S+/", copied
    )


def test_on_plain_http_share_gives_selected_text(visit, server):
    table = visit(url=server.url.replace("127.0.0.1", "aces.test"))
    table.practise(WINNABLE)
    assert table.page.evaluate("isSecureContext") is False
    finish(table)
    table.button("Share").click()
    table.expect_text("Copy this")
    assert table.page.evaluate("getSelection().toString()").startswith("Aces Up practice\n52 cards")


def test_a_deal_is_restarted_and_sent_to_a_friend(visit):
    table = visit()
    table.practise(WINNABLE, "aces-only")
    opening = table.columns()
    table.play(["x4", "d"])
    finish(table)
    table.button("Restart deal").click()
    table.expect_version(0)
    assert table.columns() == opening

    table.button("How to play").click()
    table.button("Send a link").click()
    expect(table.page.get_by_role("textbox")).to_have_value(re.compile("^http"))
    friend = visit()
    friend.page.goto(table.page.get_by_role("textbox").input_value())
    friend.button("Play this deal").click()
    friend.expect_version(0)
    friend.expect_text("Aces only")
    assert friend.columns() == opening


def test_a_reload_and_a_second_tab_continue_the_game(visit):
    table = visit()
    table.practise(WINNABLE)
    table.play(["x4", "d"])
    columns = table.columns()
    table.page.reload()
    table.expect_version(2)
    assert table.columns() == columns

    other = TablePage(table.page.context.new_page())
    other.page.goto(table.page.url)
    other.expect_version(2)
    other.play(["x4"])
    table.expect_version(3)
    assert table.columns() == other.columns() != columns
