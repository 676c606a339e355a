"""The table in a browser, used as a person would: by the names of what is on it."""

import re
from urllib.parse import urlencode

from playwright.sync_api import expect


class TablePage:
    def __init__(self, page, touch=False):
        self.page, self.touch, self.version = page, touch, 0

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}"))

    def follow(self, name):
        """A link, as far as its page's scripts having run: until then, its buttons do nothing."""
        with self.page.expect_navigation():
            self.page.get_by_role("link", name=name).first.click()

    def top_of(self, column):
        name = re.compile(f"(top of|Empty) column {column}")
        return self.page.get_by_role("button", name=name)

    def tap(self, target):
        if self.touch:
            target.tap()
            self.page.wait_for_timeout(250)  # any sooner would be a double tap
        else:
            target.click()

    def sign_in_to_admin(self, name, password):
        self.page.goto("/admin/")
        self.page.get_by_label("Username").fill(name)
        self.page.get_by_label("Password").fill(password)
        self.button("Log in").click()
        self.expect_text("A worker last answered")

    def come_back(self):
        """As on returning to the tab. A headless browser never hides one."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))")

    def another_tab(self, url=None):
        other = TablePage(self.page.context.new_page())
        other.page.goto(url or self.page.url)
        return other

    def submit_account(self, page, name, password):
        """Sign up or sign in: ``page`` is "signup" or "login"."""
        self.page.goto(f"/accounts/{page}/")
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label(re.compile("^Password")).fill(password)
        with self.page.expect_navigation():
            self.page.locator("main").get_by_role("button", name="Sign").click()

    def play_daily(self):
        self.page.goto("/")
        self.tap(self.button("Play"))
        self.expect_version(0)

    def practise(self, deck, rules="standard"):
        self.page.goto(f"/practice/?{urlencode({'deck': deck, 'rules': rules})}")
        self.button("Play this deal").click()
        self.expect_version(0)

    def play(self, actions):
        for action in actions:
            if action in ("d", "u"):
                self.tap(self.button("Deal" if action == "d" else "Undo"))
            else:
                for column in reversed(action[1:]):  # for a move, the empty column first
                    self.tap(self.top_of(column))
            self.expect_version(self.version + 1)

    def type(self, actions):
        """By keyboard, without waiting for any answer."""
        for action in actions:
            keys = {"x": action[1:], "m": [f"Shift+Digit{action[1:2]}", action[2:]]}
            for key in keys.get(action[0], action):
                self.page.keyboard.press(key)

    def expect_version(self, version):
        expect(self.page.locator("#game")).to_have_attribute("data-version", str(version))
        self.version = version

    def expect_text(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def columns(self):
        return self.page.locator(".column").evaluate_all(
            "all => all.map(one => [...one.querySelectorAll('.card')].map(c => c.dataset.card))"
        )
