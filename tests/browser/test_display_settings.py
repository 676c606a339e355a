"""The browser's own settings: a dark mode for every site, and larger text."""

import base64

import pytest
from playwright.sync_api import expect

from tests.support.decks import WINNABLE, losing_line
from tests.support.site_pages import PAGES

# What reaches past the window's sides, or below a table, which doesn't scroll.
OFF_SCREEN = """() => [...document.querySelectorAll("body *:not(.unseen, .unseen *, svg *)")]
    .filter(it => {
        const { left, right, bottom } = it.getBoundingClientRect();
        const isFixed = it.matches(".game *:not(dialog *, .ending *)");
        return left < -1 || right > innerWidth + 1 || (isFixed && bottom > innerHeight + 1);
    })
    .map(it => `${location.pathname} ${it.outerHTML.slice(0, 60)}`)"""
BRIGHTNESS = """async png => {
    const bytes = Uint8Array.from(atob(png), each => each.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const green = (x, y) => canvas.getImageData(x * image.width, y * image.height, 1, 1).data[1];
    return { suit: green(0.5, 0.55), paper: green(0.5, 0.95) };
}"""


def devtools(page, method, **params):
    page.context.new_cdp_session(page).send(method, params)


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_a_dark_mode_for_every_site_leaves_black_suits_on_white(visit, theme):
    table = visit(color_scheme="dark")
    devtools(table.page, "Emulation.setAutoDarkModeOverride", enabled=True)
    table.practise(WINNABLE)
    table.button("Settings").click()
    table.page.get_by_label(theme, exact=True).check()
    table.button("Done").click()
    png = base64.b64encode(table.button("Ace of spades").screenshot()).decode()
    seen = table.page.evaluate(BRIGHTNESS, png)
    assert seen["suit"] < 60 < 200 < seen["paper"]


def test_text_at_200_percent_leaves_everything_on_a_phones_screen(visit):
    table = visit(360, 640)
    page, found = table.page, []
    devtools(page, "Page.setFontSizes", fontSizes={"standard": 32})
    page.goto("/")
    expect(page.locator("body")).to_have_css("font-size", "32px")
    found += page.evaluate(OFF_SCREEN)
    table.play_daily()
    table.button("Finish").click()
    table.button("Yes, finish").click()
    table.expect_text("Verified")
    found += page.evaluate(OFF_SCREEN)
    page.get_by_role("link", name="Review").click()
    table.expect_text("Proven best")
    found += page.evaluate(OFF_SCREEN)

    table.practise(WINNABLE)
    for name in ["Settings", "How to play", "Watch a bot"]:
        table.button(name).click()
        expect(page.get_by_role("dialog")).to_have_css("font-size", "32px")
        found += page.evaluate(OFF_SCREEN)
        page.keyboard.press("Escape")
    page.keyboard.type("".join(losing_line(WINNABLE)))
    table.expect_text("No more discards")
    found += page.evaluate(OFF_SCREEN)
    for path in PAGES:
        page.goto(path)
        found += page.evaluate(OFF_SCREEN)
    assert found == []
