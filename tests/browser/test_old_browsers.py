"""Chromium, with what an older browser lacks taken out of the style sheets and the window."""

import re

from playwright.sync_api import expect

from tests.support.decks import WINNABLE, losing_line


def without(page, pattern):
    """Misspell a feature in every style sheet, so that it is as unknown as in an older browser."""

    def misspell(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=re.sub(pattern, r"\g<0>zz", reply.text()))

    page.route("**/*.css", misspell)


def test_ios_15_plays_takes_a_hint_and_reads_the_review(visit):
    table = visit(375, 667)
    page = table.page
    without(page, r"\dcq[whib]\b|container-type|@container|subgrid")
    page.add_init_script("delete AbortSignal.timeout")
    table.practise(WINNABLE)
    expect(page.locator(".felt")).to_have_css("container-type", "normal")
    table.button("Hint").click()
    expect(page.locator("#message")).to_contain_text("4 of clubs")
    page.keyboard.type("".join(losing_line(WINNABLE))[:-1])
    table.expect_version(11)
    for control in [*map(table.top_of, "1234"), table.button("Deal"), table.button("Undo")]:
        expect(control).to_be_in_viewport(ratio=1)
        assert control.bounding_box()["width"] > 60
    table.button("Deal").click()
    page.get_by_role("link", name="Review").click()
    table.button("Yes, finish").click()
    card = page.locator(".replay .pile .card").first
    expect(card).to_be_visible()
    assert card.bounding_box()["width"] > 30


def test_a_browser_too_old_for_the_table_is_told_so_and_starts_no_clock(visit):
    table = visit()
    warning = table.page.get_by_text("This browser is too old")
    table.page.goto("/")
    expect(warning).to_be_hidden()
    without(table.page, r"\ddvh")
    table.page.reload()
    expect(warning).to_be_visible()
    expect(table.button("Play")).to_be_hidden()
