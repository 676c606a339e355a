"""How soon a puzzle's action is judged, and whether a crowd at puzzles slows ranked games.

Players of the daily move once a second: alone, beside a crowd at practice games, and beside one at
puzzles. Those take turns, so that the machine's changes of speed fall on all. Before that, the
daily's players and the crowd at puzzles play while the worker restocks. All
traffic is on loopback, and each turn ends after --seconds.
"""

import argparse
import asyncio
import gc
import json
import statistics
import threading
import time
from collections import defaultdict
from collections.abc import AsyncGenerator, Sequence

import uvloop

from benchmarks import _site
from benchmarks._site import Seat, Site, move

_WARM_UP_SECONDS = 2
_RESTOCKING = "Beside puzzles, while the worker restocks"

#: Seconds from an action to its state, by the kind of game and by the verdict if there was one.
Delays = defaultdict[str, list[float]]


class Crowd:
    """Its sockets stay open between its turns."""

    def __init__(self, site: Site, kind: str, rows: Sequence[Sequence[Seat]]) -> None:
        self._site, self._kind, self._delays = site, kind, Delays(list)
        self._players = [self._actions(row) for row in rows]

    async def play(self, seconds: int, delays: Delays) -> None:
        async def keep_pace(player: AsyncGenerator[None], first: float) -> None:
            for second in range(seconds):
                await asyncio.sleep(first + second - time.perf_counter())
                await anext(player)

        self._delays, now = delays, time.perf_counter()
        starts = [now + at / len(self._players) for at in range(len(self._players))]
        await asyncio.gather(*map(keep_pace, self._players, starts))

    async def leave(self) -> None:
        await asyncio.gather(*(player.aclose() for player in self._players))

    async def _actions(self, row: Sequence[Seat]) -> AsyncGenerator[None]:
        for seat in row:
            async with self._site.socket(seat.path, seat.cookie) as socket:
                await socket.recv()
                for version, action in enumerate(seat.line, seat.version):
                    yield
                    began = time.perf_counter()
                    state = await move(socket, action, version)
                    self._delays[self._kind].append(delay := time.perf_counter() - began)
                    if verdict := json.loads(state).get("puzzle", {}).get("verdict"):
                        self._delays[f"  of them {verdict}"].append(delay)
        yield


class Shortage:
    """Keeps the stock of fresh puzzles empty, so that the worker always has more to find."""

    def __init__(self) -> None:
        self._over = threading.Event()
        self._thread = threading.Thread(target=self._keep_empty, daemon=True)
        #: How many puzzles the worker stored in each second.
        self.found: list[int] = []

    def begin(self) -> None:
        self._mark(fresh=False)
        self._thread.start()

    def end(self) -> None:
        self._over.set()
        self._thread.join()
        self._mark(fresh=True)

    def _keep_empty(self) -> None:
        while not self._over.wait(1):
            self.found.append(self._mark(fresh=False))

    def _mark(self, fresh: bool) -> int:
        from game.puzzles.models import Puzzle

        return Puzzle.objects.filter(fresh=not fresh).update(fresh=fresh)


async def measure(
    site: Site, rows: dict[str, list[list[Seat]]], shortage: Shortage, seconds: int, turns: int
) -> None:
    ranked, practising, puzzling = crowds = [Crowd(site, *each) for each in rows.items()]

    async def play(name: str, playing: Sequence[Crowd], seconds: int) -> None:
        cpu = site.cpu_seconds()
        await asyncio.gather(*(crowd.play(seconds, delays[name]) for crowd in playing))
        busy[name].append((site.cpu_seconds() - cpu) / seconds)

    delays: defaultdict[str, Delays] = defaultdict(lambda: Delays(list))
    busy: defaultdict[str, list[float]] = defaultdict(list)
    async with asyncio.timeout(60 + 8 * seconds * turns):
        for crowd in crowds:
            await crowd.play(_WARM_UP_SECONDS, Delays(list))
        shortage.found.clear()
        await play(_RESTOCKING, [ranked, puzzling], seconds * turns)
        # In embedded mode it stops for a minute if moves queue up, which spoils this part.
        print("Puzzles that the worker found in each second:", *shortage.found)
        await asyncio.to_thread(shortage.end)
        await asyncio.sleep(1)  # for its last search
        for _ in range(turns):
            await play("Alone", [ranked], seconds)
            await play("Beside practice games", [ranked, practising], seconds)
            await play("Beside puzzles", [ranked, puzzling], seconds)
        for crowd in crowds:
            await crowd.leave()
    for name, kinds in delays.items():
        print(f"{name}. Server CPU {statistics.fmean(busy[name]):.0%}.")
        for kind in sorted(kinds, key=lambda each: (each not in rows, each)):
            print(f"  {kind:17} {_summary(kinds[kind])}")


def _summary(seconds: Sequence[float]) -> str:
    times_ms = sorted(1000 * each for each in seconds)
    median, p99 = statistics.median(times_ms), times_ms[len(times_ms) * 99 // 100]
    figures = f"median {median:.1f} ms, p99 {p99:.1f}, worst {times_ms[-1]:.0f}"
    return f"{len(times_ms):5,} actions: {figures}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100, help="of the daily")
    parser.add_argument("--crowd", type=int, default=100, help="at puzzles, or at practice games")
    parser.add_argument("--seconds", type=int, default=4, help="in each turn")
    parser.add_argument("--turns", type=int, default=4)
    parser.add_argument("--embedded", action="store_true", help="SQLite, and the worker inside")
    options = parser.parse_args()
    rows, shortage, each = {}, Shortage(), options.seconds * options.turns

    def set_up() -> None:
        from benchmarks._seats import daily, practice, puzzle, rows_of_seats

        rows["daily"] = rows_of_seats(daily, options.players, _WARM_UP_SECONDS + 4 * each)
        rows["practice"] = rows_of_seats(practice, options.crowd, _WARM_UP_SECONDS + each)
        rows["puzzle"] = rows_of_seats(puzzle, options.crowd, _WARM_UP_SECONDS + 2 * each)
        shortage.begin()  # the worker looks at the stock as it starts, and then once a minute

    with _site.running(options.embedded, set_up) as site:
        gc.collect()
        gc.disable()  # a pause here would be counted against the server
        uvloop.run(measure(site, rows, shortage, options.seconds, options.turns))


if __name__ == "__main__":
    main()
