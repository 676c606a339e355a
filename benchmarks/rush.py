"""A rush at a new deal: so many whole visits begin within five seconds, beside seated players.

The seated players have a process of their own, so that a busy client doesn't count against the
server. All traffic is on loopback, and a rush is given up after fifteen minutes.
"""

import argparse
import asyncio
import gc
import itertools
import multiprocessing
import random
import statistics
import time
from collections import Counter
from collections.abc import Awaitable, Sequence
from contextlib import AsyncExitStack
from typing import Any

import uvloop

from benchmarks import _site
from benchmarks._browser import Browser
from benchmarks._site import Seat, Site, move
from benchmarks._visit import Waits, visit

_SEATED, _ARRIVING_SECONDS, _LONGEST_SECONDS = 5, 5, 900


def keep_moving(site: Site, seats: list[Seat], pipe: Any) -> None:
    """Four moves a second each, until ``pipe`` brings word. It sends back their waits."""

    async def play(socket: Any) -> None:
        for version in itertools.takewhile(lambda _: not pipe.poll(), range(4900)):
            await asyncio.sleep(random.uniform(0.2, 0.3))
            began = time.perf_counter()
            await move(socket, "du"[version % 2], version)
            waits.append(time.perf_counter() - began)

    async def play_all() -> None:
        async with AsyncExitStack() as stack:
            sockets = [await site.open(stack, seat) for seat in seats]
            pipe.send("seated")
            await asyncio.gather(*map(play, sockets))

    waits: list[float] = []
    uvloop.run(play_all())
    pipe.send(waits)


def beside_seated_players(site: Site, arrivals: Sequence[Awaitable[None]], seconds: float) -> None:
    """Start ``arrivals`` evenly over ``seconds``, and print how the server held up."""
    peaks: Counter[str] = Counter()

    async def watch() -> None:
        while True:
            for name, used in (await asyncio.to_thread(site.resources)).items():
                peaks[name] = max(peaks[name], used)
            await asyncio.sleep(0.5)

    async def arrive(number: int, arrival: Awaitable[None]) -> None:
        await asyncio.sleep(seconds * number / len(arrivals))
        await arrival

    async def run() -> list[BaseException | None]:
        watching = asyncio.create_task(watch())
        async with asyncio.timeout(_LONGEST_SECONDS):
            starts = itertools.starmap(arrive, enumerate(arrivals))
            outcomes = await asyncio.gather(*starts, return_exceptions=True)
        watching.cancel()
        return outcomes

    ours, theirs = multiprocessing.Pipe()
    seats = _site.seats([([], 0)] * _SEATED)
    multiprocessing.Process(target=keep_moving, args=(site, seats, theirs), daemon=True).start()
    theirs.close()
    ours.recv()
    began = time.perf_counter()
    errors = Counter(repr(outcome) for outcome in uvloop.run(run()) if outcome)
    ours.send("stop")
    print(f"  All done in {time.perf_counter() - began:.0f} s. Errors: {dict(errors) or 'none'}.")
    report("Seated players' moves", ours.recv())
    print("  At most:", ", ".join(f"{most:,} {name}" for name, most in peaks.items()))


def report(what: str, seconds: list[float]) -> None:
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    median, p99, worst = (f"{1000 * each:,.0f}" for each in (cuts[49], cuts[98], max(seconds)))
    print(f"  {what}: median {median} ms, p99 {p99}, worst {worst}", flush=True)


def rush(site: Site, visitors: int, has_files: bool, pace: float) -> None:
    print(f"{visitors:,} visitors in {_ARRIVING_SECONDS} seconds")
    browsers, waits = [Browser(site.url, has_files) for _ in range(visitors)], Waits()
    lines = itertools.cycle(_site.casual_lines(200))
    visits = [visit(site, browser, next(lines), pace, waits) for browser in browsers]
    beside_seated_players(site, visits, _ARRIVING_SECONDS)
    turned_away = [each.times_turned_away for each in browsers if each.times_turned_away]
    print(f"  Turned away: {len(turned_away):,}, at most {max(turned_away, default=0)} times each")
    report("Arriving to the clock's start", waits.to_start)
    report("The clock's start to the cards", waits.for_cards)
    report("Visitors' moves", waits.for_moves)
    report("Ending to rank", waits.for_rank)


def sign_ups(site: Site, count: int) -> None:
    async def sign_up(number: int) -> None:
        browser = Browser(site.url)
        await browser.open("/accounts/signup/")
        form = {"username": f"player{number}", "password1": "a long enough phrase"}
        if (reply := await browser.fetch("/accounts/signup/", form)).status != 302:
            raise RuntimeError(reply.status)
        browser.close()

    print(f"{count} sign-ups at once")
    beside_seated_players(site, [sign_up(number) for number in range(count)], 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, nargs="*", default=[300], help="each in turn")
    parser.add_argument("--sign-ups", type=int, default=30)
    parser.add_argument("--pace", type=float, default=1, help="seconds between a visitor's moves")
    parser.add_argument("--warm", action="store_true", help="browsers have the static files")
    parser.add_argument("--embedded", action="store_true", help="SQLite, and the worker inside")
    options = parser.parse_args()
    with _site.running(options.embedded) as site:
        gc.disable()  # a pause here would be counted against the server
        for visitors in options.visitors:
            rush(site, visitors, options.warm, options.pace)
        if options.sign_ups:
            sign_ups(site, options.sign_ups)


if __name__ == "__main__":
    main()
