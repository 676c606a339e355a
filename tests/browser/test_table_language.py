"""The table's scripts, with a catalogue that puts every message in capitals."""

from playwright.sync_api import expect

from tests.support.decks import WINNABLE

CATALOGUE = r"""
const shout = (text) =>
  text.replace(/(%\(\w+\)s)|[a-z]/g, (letter, name) => name ?? letter.toUpperCase());
globalThis.django = {
  gettext: shout,
  pgettext: (context, text) => shout(text),
  ngettext: (one, many, count) => shout(count === 1 ? one : many),
};
"""


def test_the_table_speaks_and_asks_in_the_pages_language(visit, server):
    table = visit(320, 568)
    page, sockets = table.page, []
    table.practise(WINNABLE)
    page.route(
        "**/languages/de*.js",
        lambda route: route.fulfill(body=CATALOGUE, content_type="text/javascript"),
    )
    page.context.add_cookies([{"name": "django_language", "value": "de", "url": server.url}])
    page.on("websocket", lambda socket: sockets.append(socket.url))
    page.reload()

    expect(page.get_by_label("ACE OF SPADES, TOP OF COLUMN 2")).to_be_visible()
    expect(page.locator("#message")).to_have_text("TWO CARDS SHARE A SUIT. TAP THE LOWER ONE.")
    assert sockets[0].endswith("?explain=1&lang=de")
    with page.expect_request("**/advice?lang=de"):
        page.locator("#hint").click()
    expect(page.locator("#message")).to_contain_text("DISCARD THE 4 OF CLUBS.")
    page.keyboard.type("4d")
    expect(page.locator("#spoken")).to_contain_text("DEALT, 11 LEFT. ON TOP:")
    expect(page.locator("#gone-dialog .clubs")).to_have_attribute(
        "aria-label",
        "THE CLUBS. GONE: 4. STILL TO COME: 2, 3, 5, 6, 7, 9, 10, JACK, QUEEN, KING, ACE.",
    )
    page.keyboard.type("f")
    page.locator("#finish-dialog .primary").click()
    expect(page.locator("#ending-score")).to_contain_text("51 CARDS LEFT IN")
    expect(page.locator("#honours")).to_contain_text("WITH HELP")
