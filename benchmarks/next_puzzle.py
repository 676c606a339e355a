"""How soon the next puzzle opens on a site that stores many, for players who have tried many.

The time runs from pressing the button, through the table's page, to the first state on its socket.
All traffic is on loopback, one request at a time.
"""

import argparse
import asyncio
import json
import re
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass

import uvloop

from benchmarks import _site
from benchmarks._browser import Browser
from benchmarks._site import Site
from game.analysis import Theme


@dataclass
class Case:
    name: str
    rating: int
    path: str = "/puzzles/next/"
    theme: str = ""
    cookie: str = ""


def make_cases(puzzles: int, tried: int) -> list[Case]:
    """Each has a player of its own, who has tried the puzzles that its search comes to first."""
    from benchmarks import _puzzle_data
    from game.puzzles.models import Puzzle

    _puzzle_data.fill(puzzles)
    rarest = min(Theme, key=lambda theme: Puzzle.objects.filter(themes__contains=theme).count())
    cases = [
        Case("Next, rated 1200", 1200),
        Case("Next, rated 2200", 2200),
        Case(f"Next of {rarest}", 1200, theme=rarest),
        Case("A run's first", 920, "/puzzles/run/"),
    ]
    for case, (player, cookie) in zip(cases, _site.guests(len(cases)).items(), strict=True):
        case.cookie, among = cookie, Puzzle.objects.filter(themes__contains=case.theme)
        _puzzle_data.add_tries(player, case.rating, among, min(tried, among.count() * 9 // 10))
    _puzzle_data.settle()
    return cases


async def open_puzzle(site: Site, browser: Browser, case: Case) -> float:
    began = time.perf_counter()
    page = await browser.open(case.path, form={"theme": case.theme})
    if (table := re.search(r"/ws/games/([^/]+)/", page)) is None:
        raise RuntimeError("No puzzle is left. Store more, or repeat less.")
    async with site.socket(table[0], browser.cookie) as socket:
        state = await socket.recv()
        seconds = time.perf_counter() - began
    assert json.loads(state)["puzzle"]["outcome"] is None
    await asyncio.to_thread(_give_up, table[1])
    return seconds


def _give_up(game_id: str) -> None:
    """So that the next press chooses again. It ends a run, and leaves the rating as it is."""
    from game.play.models import Game
    from game.puzzles.outcomes import note_help

    note_help(Game.objects.get(public_id=game_id), is_solution=True)


async def open_front_page(browser: Browser) -> float:
    began = time.perf_counter()
    await browser.open("/puzzles/")
    return time.perf_counter() - began


async def measure(site: Site, cases: Sequence[Case], repeats: int) -> None:
    browsers = [Browser(site.url, cookie=case.cookie) for case in cases]
    async with asyncio.timeout(60 + 5 * repeats):
        for browser in browsers:
            await open_front_page(browser)  # for its CSRF cookie
        await open_puzzle(site, browsers[0], cases[0])  # the server loads its templates
        _report("The front page", [await open_front_page(browsers[0]) for _ in range(repeats)])
        for case, browser in zip(cases, browsers, strict=True):
            _report(case.name, [await open_puzzle(site, browser, case) for _ in range(repeats)])
            browser.close()


def _report(name: str, seconds: Sequence[float]) -> None:
    median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
    print(f"{name:24} median {median:.0f} ms, worst {worst:.0f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=100_000)
    parser.add_argument("--tried", type=int, default=5000, help="by each player")
    parser.add_argument("--repeats", type=int, default=40)
    parser.add_argument("--embedded", action="store_true", help="SQLite, and the worker inside")
    options = parser.parse_args()
    cases: list[Case] = []
    with _site.running(
        options.embedded, lambda: cases.extend(make_cases(options.puzzles, options.tried))
    ) as site:
        uvloop.run(measure(site, cases, options.repeats))


if __name__ == "__main__":
    main()
