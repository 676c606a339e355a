"""A whole visit: home, Play, the table and its socket, a game, its result, and the live board."""

import asyncio
import json
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from websockets.asyncio.client import ClientConnection

from benchmarks._browser import Browser
from benchmarks._site import Site, move


@dataclass
class Waits:
    """In seconds, for all visits."""

    #: From arriving to the start of the clock.
    to_start: list[float] = field(default_factory=list)
    #: The game's clock when its first cards arrive.
    for_cards: list[float] = field(default_factory=list)
    for_moves: list[float] = field(default_factory=list)
    for_rank: list[float] = field(default_factory=list)


async def visit(
    site: Site, browser: Browser, line: Sequence[str], pace: float, waits: Waits
) -> None:
    """``pace`` is the seconds between moves. It makes the requests that the table's scripts do.

    The game ends with Finish, so that every visit has a review made.
    """
    arrived, table = time.perf_counter(), None
    await browser.open("/")
    while not table:  # a Play that is turned away leads home
        table = re.search(r"/ws/games/([^/]+)/", await browser.open("/play/", form={}))

    async with site.socket(table[0], browser.cookie) as socket:
        waits.for_cards.append(json.loads(await socket.recv())["clock_ms"] / 1000)
        waits.to_start.append(time.perf_counter() - arrived - waits.for_cards[-1])
        for version, action in enumerate([*line[:-1], "finish"]):
            await asyncio.sleep(pace)
            began = time.perf_counter()
            await move(socket, action, version)
            waits.for_moves.append(time.perf_counter() - began)
        ranked = asyncio.create_task(_await_rank(socket))
        await _ask_until(ranked, browser, table[1])
        waits.for_rank.append(ranked.result() - began)
        await _ask(browser, table[1], "summary")

    await browser.open("/leaderboard/")
    async with site.socket("/ws/boards/today/?rows=html") as feed:
        await feed.recv()
    browser.close()


async def _await_rank(socket: ClientConnection) -> float:
    result = json.loads(await socket.recv())
    if not (result["status"] == "verified" and result["best"]["rank"]):
        raise RuntimeError("no rank")
    return time.perf_counter()


async def _ask_until(ranked: asyncio.Task[float], browser: Browser, game: str) -> None:
    """When the socket is slow to bring the result, the page asks as well."""
    seconds = 1.0
    while not (await asyncio.wait([ranked], timeout=seconds))[0]:
        if seconds == 1:
            await _ask(browser, game, "summary")
        await _ask(browser, game, "result")
        seconds = 1.5


async def _ask(browser: Browser, game: str, about: str) -> None:
    if (reply := await browser.fetch(f"/api/v1/games/{game}/{about}")).status != 200:
        raise RuntimeError(f"{reply.status} for the {about}")
