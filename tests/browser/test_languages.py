"""Every page on a small phone in a pseudo-language: nothing stays English, and everything fits.

`TOUR=de` takes the same tour in a real language, and looks only for text that doesn't fit.
"""

import os
import re
import uuid
from datetime import date, timedelta
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.urls import Resolver404, URLResolver, get_resolver, resolve
from playwright.sync_api import expect

from game.bot import Careless, View
from game.engine import STANDARD, parse_card
from tests.languages import catalogues, pseudo
from tests.support.decks import WINNABLE, best_line, losing_line
from tests.support.games import PASSWORD
from tests.support.processes import Server, acesup_after, stock_spares
from tests.support.providers import SECRET, OpenIDProvider
from tests.support.showdowns import in_shell
from tests.support.site_pages import PAGES

LANGUAGE = os.environ.get("TOUR", pseudo.CODE)
READ = f"() => {{ {Path(pseudo.__file__).with_name('reading.js').read_text()} return readPage() }}"
#: The same in every language: the game, addresses, cards in notation, hashes and rooms' codes.
NO_WORDS = (
    r"Aces Up|\S+/\S*|\b([2-9TJQKA][CDHS]|[0-9a-f]{16,}|[A-Z\d]{4}-[A-Z\d]{4})\b"
    r"|\b(UTC|GMT|JSON|CSV|SHA)\b"
)
#: These give a file or a redirect. Discord's pages are those of OpenID Connect.
NO_PAGES = {
    *("accent", "manifest", "site_picture", "own_data", "board_csv", "standings_csv"),
    *("feed", "league_feed", "event_calendar", "play", "restart", "set_language", "join"),
    *("race_game", "provider_unlink", "openid_connect_callback"),
    *("next_puzzle", "next_daily_puzzle", "puzzle_run", "next_mistake"),
    *("discord_login", "discord_callback", "discord_finish"),
}
SET_UP = """
from datetime import timedelta
from django.conf import settings
from django.test import override_settings
from game.events import lifecycle
from game.races import new_races
from game.races.showdowns import dealer
lifecycle.COUNTDOWN = new_races.COUNTDOWN = dealer.PAUSE = timedelta(seconds=1)
override_settings(
    LANGUAGES=[*settings.LANGUAGES, ("bg", "Български")],
    LOCALE_PATHS=["{folder}"],
    STATIC_COLLECTIONS="{folder}/static",
).enable()
"""


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    pseudo.write_catalogues(folder := tmp_path_factory.mktemp("pseudo"))
    command = acesup_after(SET_UP.format(folder=folder))
    with Server(tmp_path_factory.mktemp("site"), command=command) as server:
        stock_spares(server)
        yield server


def said(text):
    """A pattern for the start of a message, in the tour's language."""
    if LANGUAGE == pseudo.CODE:
        return re.compile(rf"^\W*{re.escape(pseudo.pseudo(text))}")
    messages = [each for domain in catalogues.DOMAINS for each in catalogues.read(LANGUAGE, domain)]
    forms = [each.string.partition("%")[0] for each in messages if str(each.id).startswith(text)]
    return re.compile(rf"^\W*({'|'.join(map(re.escape, filter(None, forms)))})")


class Tour:
    def __init__(self, table, server):
        self.table, self.page, self.server = table, table.page, server
        self.faults, self.routes = {}, set()

    def look(self, path=None):
        if path:
            self.page.goto(path)
        path = urlsplit(self.page.url).path
        try:
            self.routes.add(resolve(path).url_name)
        except Resolver404:
            assert path == "/no-such-page/"
        texts, spills = self.page.evaluate(READ)
        if self.page.evaluate("document.documentElement.scrollWidth") > 320:
            spills.append(f"all of {path}")
        for text in spills:
            self.faults.setdefault(f"doesn't fit: {text}", path)
        names = "SELECT name FROM players_player"
        theirs = "|".join(re.escape(name) for (name,) in self.server.sql(names))
        for text in texts if LANGUAGE == pseudo.CODE else []:
            if re.search("[A-Za-z]{2}", re.sub(f"{theirs}|{NO_WORDS}", "", text)):
                self.faults.setdefault(f"in English: {text.strip()}", path)
        if folder := os.environ.get("TOUR_PICTURES"):
            number = len(list(Path(folder).iterdir()))
            self.page.screenshot(path=f"{folder}/{number:03}.png", full_page=True)

    def press(self, name):
        self.page.get_by_role("button", name=said(name)).first.click()

    def submit(self, name, /, **fields):
        for field, value in fields.items():
            self.page.locator(f"main [name={field}]").fill(value)
        with self.page.expect_navigation():
            self.page.locator("main").get_by_role("button", name=said(name)).first.click()
        self.look()

    def wait_for(self, text):
        expect(self.page.get_by_text(said(text)).locator("visible=true").first).to_be_visible()
        self.look()

    def open_dialogs(self):
        for opener in self.page.locator("[data-opens]:visible").all():
            opener.press("Enter")
            self.look()
            self.page.keyboard.press("Escape")

    def finish(self):
        self.press("Finish")
        self.look()
        self.press("Yes, finish")

    def latest(self, column, table):
        return self.server.sql(f"SELECT {column} FROM {table} ORDER BY id DESC LIMIT 1")[0][0]

    def latest_id(self, table):
        return uuid.UUID(str(self.latest("public_id", table)))


def play_alone(tour):
    table, page = tour.table, tour.page
    for path in ["/", "/profile/", "/accounts/login/"]:
        tour.look(path)
    page.goto("/")
    tour.submit("Play")
    table.expect_version(0)
    table.type(["d", "u", *best_line(tour.server.todays_deck())])  # which marks it as peeked
    tour.wait_for("Verified")
    tour.press("Share")
    expect(page.get_by_role("dialog")).to_be_visible()
    tour.look()
    daily = tour.latest_id("play_game")
    for path in [f"/replays/{daily}/", f"/games/{daily}/review/"]:
        tour.look(path)

    page.goto(f"/practice/?deck={WINNABLE}")
    tour.submit("Play this deal")
    table.expect_version(0)
    tour.open_dialogs()
    tour.press("Hint")
    expect(page.locator(".hinted").first).to_be_visible()
    tour.look()
    page.keyboard.type("".join(losing_line(WINNABLE)))
    tour.wait_for("No more discards")
    page.get_by_role("link", name=said("Review")).first.click()
    tour.press("Yes, finish")
    expect(page.locator("#chart circle").first).to_be_visible()
    tour.look()


def play_to_a_verdict(table):
    """Deal whenever possible, which usually misses."""
    while table.page.locator("#ending").is_hidden():
        columns = tuple(tuple(map(parse_card, cards)) for cards in table.columns())
        can_deal = table.page.locator("#stock").get_attribute("aria-disabled") == "false"
        plan = Careless().plan(View(columns, frozenset(), STANDARD)) if not can_deal else ["d"]
        table.type([str(plan[0])])
        table.expect_version(table.version + 1)


def solve_puzzles(tour):
    table, page = tour.table, tour.page
    page.goto("/puzzles/lessons/which-column/")
    tour.submit("Try this example")
    table.expect_version(0)
    table.type(["m41", "d", "x2", "m32"])
    tour.wait_for("Solved!")
    for button in ["Play", "Start a run", "Put one right"]:
        page.goto("/puzzles/")
        tour.submit(button)
        table.expect_version(0)
        tour.open_dialogs()
        play_to_a_verdict(table)
        tour.look()
    tour.look(f"/puzzles/{tour.latest('code', 'puzzles_puzzle')}/")


def browse(tour):
    (today,) = tour.server.sql("SELECT min(date) FROM deals_day")[0]
    past = tour.server.add_past_day(date.fromisoformat(today) - timedelta(days=1), WINNABLE)
    in_shell(tour.server, "Page.objects.create(title='Ход', slug='a', text='Ход')")
    more = ["/leaderboard/?view=bots", f"/leaderboard/{past}/", f"/archive/{past:%Y-%m}/"]
    for path in [*PAGES, *more, "/pages/a/", "/players/1/"]:
        tour.look(path)
    tour.look(f"/results/{tour.latest_id('play_game WHERE player_id = 1')}/report/")


def keep_an_account(tour):
    tour.page.goto("/accounts/signup/")
    tour.submit("Sign up", username="Я", password1="12345678")
    tour.submit("Sign up", username="Яна", password1=PASSWORD)
    for path in ["", "logout/", "password/change/", "delete/"]:
        tour.look(f"/accounts/{path}")
    tour.page.goto("/accounts/tokens/")
    tour.submit("Make bot", name="Жук")
    tour.open_dialogs()
    for path in ["done/", "key/done/", "key/1-old/"]:
        tour.look(f"/accounts/password/reset/{path}")


def race(tour):
    for kind in ["race", "showdown"]:
        tour.page.goto("/races/")
        tour.submit("Make a room")
        tour.press("Add an expert bot")
        tour.wait_for("Expert bot")
        if kind == "showdown":
            tour.page.locator("[value=showdown]").check()
        tour.press(f"Start the {kind}")
        tour.table.expect_version(0)
        expect(tour.page.locator(".column .card")).to_have_count(4)
        tour.look()
        if kind == "showdown":
            tour.press("Deal")
            expect(tour.page.locator("#recap")).to_be_visible()
            tour.look()
            expect(tour.page.locator("#recap")).to_be_hidden()
        tour.finish()
        tour.wait_for("Rematch")
        tour.look(f"/races/results/{tour.latest_id('races_race')}/")
        tour.look(f"/replays/{tour.latest_id('play_game')}/")
        expect(tour.page.locator(".replay")).to_be_visible()


def meet(tour):
    tour.page.goto("/leagues/")
    tour.submit("Create league", name="Клуб")
    tour.open_dialogs()
    invitation = tour.page.locator("#invitation").input_value()
    tour.look(f"/leagues/{tour.latest_id('leagues_league')}/events/new/")
    lobby = f"/events/{tour.latest_id('events_event')}/"
    tour.look(lobby)
    tour.submit("Join")
    tour.look(f"{lobby}projector/")
    tour.page.context.clear_cookies()
    tour.look(invitation)


def use_a_provider(tour):
    with OpenIDProvider(f"{tour.server.url}/accounts/oidc/sso/login/callback/") as openid:
        fields = {"issuer": openid.issuer, "client_id": "aces", "secret": SECRET}
        in_shell(tour.server, f"Provider.objects.create(label='Фирма', slug='sso', **{fields})")
        for answer in ["Refuse", "Allow"]:
            for path in ["/accounts/login/", "/accounts/oidc/sso/login/"]:
                tour.look(path)
            tour.page.locator("main form button").first.click()
            tour.page.get_by_label("Claims").fill('{"sub": "1"}')
            tour.table.button(answer).click()
            tour.page.wait_for_url(f"{tour.server.url}/**")
            tour.look()
    tour.submit("Sign up", name="Иван")
    for path in ["", "password/set/", "delete/"]:
        tour.look(f"/accounts/{path}")


def named_routes(patterns):
    for each in patterns:
        if not isinstance(each, URLResolver):
            yield each.name
        elif not each.namespace:  # the admin and the API have one
            yield from named_routes(each.url_patterns)


def test_the_check_itself_finds_faults(visit, server):
    tour = Tour(visit(320, 568, locale=LANGUAGE), server)
    tour.page.goto("/help/")
    add = "html => document.body.insertAdjacentHTML('beforeend', html)"
    tour.page.evaluate(add, f'<button class="round" title="Forgotten">{"Ж" * 9}</button>')
    tour.look()
    assert {"in English: Forgotten", f"doesn't fit: {'Ж' * 9}"} <= tour.faults.keys()


def test_every_page(visit, server):
    tour = Tour(visit(320, 568, locale=LANGUAGE), server)
    try:
        for part in (
            play_alone,
            solve_puzzles,
            browse,
            keep_an_account,
            race,
            meet,
            use_a_provider,
        ):
            part(tour)
    finally:
        print(*(f"{path} {fault}" for fault, path in tour.faults.items()), sep="\n")
    assert not tour.faults
    assert set(named_routes(get_resolver().url_patterns)) - tour.routes - {None} == NO_PAGES
