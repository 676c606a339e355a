"""What a whole visit costs in CPU, beside a stock Django "hello" page in the same run.

Visitors arrive at a steady rate. The count goes on until the work that they set off is done.
All traffic is on loopback, and is a fixed number of visits.
"""

import argparse
import asyncio
import sys
import time

import psutil
import uvloop

from benchmarks import _site
from benchmarks._browser import Browser
from benchmarks._site import Site
from benchmarks._visit import Waits, visit
from tests.support.processes import ROOT, Process, eventually, free_port

_ARRIVALS_A_SECOND, _MOVES_A_SECOND = 8, 10


def milliseconds_a_hello() -> float:
    async def ask(times: int) -> None:
        browser = Browser(f"http://127.0.0.1:{port}")
        for _ in range(times):
            await browser.open("/")
        browser.close()

    port = free_port()
    daphne = [sys.executable, "-m", "daphne", "-p", str(port), "benchmarks._hello:application"]
    with Process(
        [*_site.ON_THE_SERVERS_CORE, *daphne, "--access-log=/dev/null"], cwd=ROOT
    ) as hello:
        hello.wait_for("Listening on")
        uvloop.run(ask(100))
        cpu_times = psutil.Process(hello.popen.pid).cpu_times
        before = sum(cpu_times()[:2])
        uvloop.run(ask(2000))
        return 1000 * (sum(cpu_times()[:2]) - before) / 2000


def milliseconds_a_visit(site: Site, browsers: list[Browser]) -> tuple[float, float]:
    """Of the server and the worker together, and of PostgreSQL and Redis."""
    from game.coach.models import Review

    async def arrive() -> None:
        async with asyncio.timeout(300), asyncio.TaskGroup() as visits:
            for browser, line in zip(browsers, lines, strict=True):
                visits.create_task(visit(site, browser, line, 1 / _MOVES_A_SECOND, Waits()))
                await asyncio.sleep(1 / _ARRIVALS_A_SECOND)

    lines = _site.casual_lines(len(browsers))
    before = site.all_cpu_seconds()
    uvloop.run(arrive())
    eventually(lambda: not Review.objects.filter(status=Review.Status.WAITING).exists(), 300)
    time.sleep(1)
    spent = zip(before, site.all_cpu_seconds(), strict=True)
    ours, stores = (1000 * (end - start) / len(browsers) for start, end in spent)
    return ours, stores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=200, help="of each kind")
    parser.add_argument("--embedded", action="store_true", help="SQLite, and the worker inside")
    options = parser.parse_args()
    with _site.running(options.embedded) as site:
        milliseconds_a_visit(site, [Browser(site.url, has_files=False) for _ in range(20)])
        for kind, has_files in [("With a warm cache", True), ("A first visit", False)]:
            browsers = [Browser(site.url, has_files) for _ in range(options.visits)]
            before = milliseconds_a_hello()
            ours, stores = milliseconds_a_visit(site, browsers)
            hello = (before + milliseconds_a_hello()) / 2
            print(
                f"{kind}: {ours:.1f} ms, which is {ours / hello:.1f} hellos of {hello:.2f} ms."
                f" {len(browsers[0].files)} files. PostgreSQL and Redis: {stores:.1f} ms more."
            )


if __name__ == "__main__":
    main()
