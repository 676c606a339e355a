"""One feed serves every language, so each browser words a showdown for itself."""

import json

from playwright.sync_api import expect

from tests.support.processes import Server
from tests.support.showdowns import hurried

WORDS = {
    "Casual bot": "Losse bot",
    "No discard": "Niets afgelegd",
    "Round %(round)s of %(rounds)s": "Ronde %(round)s van %(rounds)s",
}
CATALOGUE = f"globalThis.django = {{ gettext: (text) => ({json.dumps(WORDS)})[text] }};"


def test_two_players_read_one_recap_in_their_own_languages(visit, tmp_path):
    with Server(tmp_path, command=hurried(pause=30)) as server:
        host, friend = visit(url=server.url), visit(url=server.url)
        friend.page.add_init_script(CATALOGUE)
        host.page.goto("/races/")
        host.button("Make a room").click()
        host.button("Add a casual bot").click()
        host.expect_text("2 of 8 seats")
        host.page.get_by_label("Showdown").check()
        friend.page.goto(host.page.url)
        friend.expect_text("In a showdown")
        friend.button("Join").click()
        host.expect_text("3 of 8 seats")
        host.button("Start the showdown").click()
        for each, title in [(host, "Round 1 of 13"), (friend, "Ronde 1 van 13")]:
            each.expect_text(title)
            expect(each.button("Finish")).to_have_attribute("aria-disabled", "false")
            each.type(["d"])
        for each, words in [(host, WORDS.keys()), (friend, WORDS.values())]:
            bot, choice, _ = words
            expect(each.page.locator("#recap-leaders")).to_contain_text(bot)
            expect(each.page.locator("#recap-choices .own")).to_contain_text(choice)
