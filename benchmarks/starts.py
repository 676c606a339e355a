"""How soon a practice game starts, and how soon a new site without a compiler has its first page.

Practice games start one straight after another, so that the spare deals run out and the worker is
searching for more.
"""

import argparse
import shutil
import statistics
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

from game.bot import BANDS
from game.engine import RULE_SETS
from tests.support.processes import ROOT, Server
from tests.support.visitor import Visitor

_NOT_SOURCE = shutil.ignore_patterns(".*", "*.so", "build", "node_modules", "__pycache__")


def practice(games: int) -> None:
    times_ms = []
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        for rules, level in product(RULE_SETS, BANDS):
            visitor = Visitor(server.url)  # one player may start only so many in an hour
            for _ in range(games):
                began = time.perf_counter()
                visitor.start("practice", rules=rules, level=level)
                times_ms.append(1000 * (time.perf_counter() - began))
    median, worst = statistics.median(times_ms), max(times_ms)
    print(f"{len(times_ms)} practice games: median {median:.0f} ms, worst {worst:.0f} ms")


def first_pages(sites: int) -> None:
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        source = Path(shutil.copytree(ROOT, f"{folder}/source", ignore=_NOT_SOURCE))
        command = [sys.executable, source / "manage.py"]
        for site in range(sites):
            with Server(f"{folder}/{site}", command=command, cwd=source, new=True) as server:
                assert "plain Python" in server.output
                began = time.perf_counter()
                Visitor(server.url)
                seconds.append(time.perf_counter() - began)
    median, worst = statistics.median(seconds), max(seconds)
    print(f"{sites} first pages without a compiler: median {median:.1f} s, worst {worst:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50, help="for each level and rule set")
    parser.add_argument("--sites", type=int, default=10)
    options = parser.parse_args()
    practice(options.games)
    first_pages(options.sites)


if __name__ == "__main__":
    main()
