"""Draws the site's icons, its link preview and the docs' screenshots, with Chromium.

.venv/bin/python -m docs.pictures
"""

import base64
import subprocess
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from game.bot import Casual, Expert
from game.engine import STANDARD, History, parse_start
from tests.support.browsers import launch
from tests.support.decks import UNWINNABLE
from tests.support.decks import WINNABLE as DECK
from tests.support.processes import ACESUP, ROOT, Server, environment, eventually
from tests.support.table_page import TablePage

SITE = ROOT / "acesup_site" / "static" / "site"
#: One of the package's own, with three deals left.
PUZZLE = "bumfakwb"
PASSWORD = "only for the picture"
PREVIEW_STYLE = """
    .masthead, .page, .hero > :not(.fan, h1) { display: none; }
    .banner { height: 100vh; } .hero { max-width: none; } h1 { font-size: 7rem; }
    .fan { --width: 12rem; margin: 3.5rem 0 4.5rem; }
"""


def open_page(browser: Browser, url: str, width: int, height: int, **options: object) -> Page:
    size = {"width": width, "height": height}
    return browser.new_page(base_url=url, viewport=size, reduced_motion="reduce", **options)


def draw_icons(browser: Browser) -> None:
    """Gold to the edges, with a margin that any mask can take."""
    for size in (192, 512):
        page = open_page(browser, "", size, size)
        margin = "margin:0;padding:10vw;background:#f2c14e;overflow:hidden"
        page.set_content(f'<body style="{margin}">{(SITE / "icon.svg").read_text()}')
        page.screenshot(path=SITE / f"icon-{size}.png")


def draw_preview(browser: Browser, url: str) -> None:
    page = open_page(browser, url, 1200, 630, bypass_csp=True)
    TablePage(page).practise(DECK)  # a player's home page shows the four aces
    page.goto("/", wait_until="networkidle")
    page.add_style_tag(content=PREVIEW_STYLE)
    page.locator("h1").evaluate("heading => heading.textContent = 'Aces Up'")
    page.screenshot(path=SITE / "preview.jpg", quality=75)


def side_by_side(browser: Browser, shots: list[bytes], path: Path) -> None:
    page = open_page(browser, "", 1416, 680)
    sources = (f"data:image/png;base64,{base64.b64encode(shot).decode()}" for shot in shots)
    images = "".join(f'<img src="{source}" style="border-radius:12px">' for source in sources)
    page.set_content(f'<body style="margin:0;display:flex;gap:16px">{images}')
    page.screenshot(path=path, quality=82)


def draw_screenshots(browser: Browser, url: str) -> None:
    start = parse_start(DECK)
    opening = History.start(start, STANDARD)
    moves = [str(move) for move in opening.until_ending(Expert().play(start, STANDARD).moves)]
    lost = [str(move) for move in opening.until_ending(Casual("7").play(start, STANDARD).moves)]
    deals = [index for index, move in enumerate(moves) if move == "d"]
    tables, reviews = [], []
    for width, scheme in ((1040, "light"), (360, "dark")):
        table = TablePage(open_page(browser, url, width, 680, color_scheme=scheme))
        table.practise(DECK)
        table.play(moves[: deals[6] + 1])
        table.page.mouse.move(0, 0)
        tables.append(table.page.screenshot())

        table.practise(DECK)
        table.play(lost)
        table.page.get_by_role("link", name="Review").click()
        table.button("Yes, finish").click()
        table.page.locator("#chart svg").wait_for()
        table.page.mouse.wheel(0, 150 if width > 400 else 75)
        table.page.wait_for_timeout(300)
        reviews.append(table.page.screenshot())
    side_by_side(browser, tables, ROOT / "docs" / "table.jpg")
    side_by_side(browser, reviews, ROOT / "docs" / "review.jpg")


def draw_puzzle(browser: Browser, url: str) -> None:
    shots = []
    for width, scheme, actions in ((1040, "light", []), (360, "dark", ["d"])):
        table = TablePage(open_page(browser, url, width, 680, color_scheme=scheme))
        table.page.goto(f"/puzzles/{PUZZLE}/")
        table.button("Play this puzzle").click()
        table.expect_version(0)
        table.play(actions)
        table.page.mouse.move(0, 0)
        shots.append(table.page.screenshot())
    side_by_side(browser, shots, ROOT / "docs" / "puzzle.jpg")


def draw_calendar(browser: Browser, folder: str) -> None:
    """Of a demo site, with some days pinned for the weeks to come."""

    def acesup(*arguments: str, text: str = "") -> None:
        settings = environment(folder, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
        subprocess.run([*ACESUP, *arguments], input=text, text=True, env=settings, check=True)

    today = datetime.now(UTC).date()
    acesup("demo", f"--days={today.day}", "--players=12")
    acesup("createsuperuser", "--noinput", "--username=admin", "--email=")
    planned = {2: (DECK, "Club night"), 4: (UNWINNABLE, "Damage control")}
    rows = (f"{today + timedelta(days)},{deck},{title}" for days, (deck, title) in planned.items())
    acesup("import_deals", "-", text="\n".join(["date,deck,title", *rows]))
    with Server(folder) as server:
        eventually(lambda: not server.sql("SELECT id FROM deals_day WHERE novice_share IS NULL"))
        server.sql("DELETE FROM deals_day WHERE date = ?", str(today + timedelta(5)))
        staff = TablePage(open_page(browser, server.url, 1200, 880))
        staff.sign_in_to_admin("admin", PASSWORD)
        staff.page.goto("/admin/deals/day/calendar/")
        staff.page.screenshot(path=ROOT / "docs" / "calendar.jpg", quality=75)


def main() -> None:
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as driver:
        browser = launch(driver)
        draw_icons(browser)
        draw_preview(browser, server.url)
        draw_screenshots(browser, server.url)
        draw_puzzle(browser, server.url)
        draw_calendar(browser, f"{data}/demo")


if __name__ == "__main__":
    main()
