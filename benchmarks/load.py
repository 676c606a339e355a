"""Many players at once on one server process, each making a move a second in real daily games.

When a game ends, its player waits for the rank and a newcomer takes the place. A tenth as many
again watch the live board, and a few sockets sit idle throughout. All traffic is on loopback,
and each load ends after --seconds.
"""

import argparse
import asyncio
import gc
import json
import random
import statistics
import time
from contextlib import AsyncExitStack

import uvloop
from websockets.asyncio.client import ClientConnection

from benchmarks import _site
from benchmarks._site import Seat, Site, move

_IDLE_SOCKETS = 10


class Load:
    def __init__(self, site: Site, players: int, seconds: int) -> None:
        self.site, self.seconds, self.chance = site, seconds, random.Random(players)
        lines = _site.casual_lines(200)
        # The first games are under way, so that endings come evenly from the start.
        chosen = self.chance.choices(lines, k=players)
        self.first = _site.seats([(line, self.chance.randrange(len(line))) for line in chosen])
        later = players * (seconds + 20) // int(statistics.fmean(map(len, lines))) * 11 // 10
        self.later = _site.seats([(line, 0) for line in self.chance.choices(lines, k=later)])
        self.idle = _site.seats([(["d"], 0)] * _IDLE_SOCKETS)
        self.delays: list[float] = []
        self.ranked: list[float] = []
        self.boards = 0

    async def run(self) -> None:
        async with AsyncExitStack() as stack, asyncio.timeout(self.seconds + 300):
            sockets = [await self.site.open(stack, seat) for seat in self.first + self.idle]
            playing = zip(self.first, sockets, strict=False)
            tasks = [asyncio.create_task(self._keep_playing(*each)) for each in playing]
            tasks += [asyncio.create_task(self._watch()) for _ in range(len(self.first) // 10)]
            await asyncio.sleep(5)
            await self._measure()
            for task in tasks:
                if task.done():
                    task.result()
                task.cancel()
            await asyncio.wait(tasks)
            for socket in sockets[len(self.first) :]:
                await move(socket, "d", 0)

    async def _measure(self) -> None:
        self.delays, self.ranked, self.boards = [], [], 0
        cpu, memory = self.site.cpu_seconds(), [self.site.megabytes()]
        for _ in range(10):
            await asyncio.sleep(self.seconds / 10)
            memory.append(self.site.megabytes())
        busy = (self.site.cpu_seconds() - cpu) / self.seconds
        cuts = [1000 * cut for cut in statistics.quantiles(self.delays, n=100)]
        print(
            f"{len(self.first):,} players, {len(self.delays) / self.seconds:,.0f} moves a second:"
            f" median {cuts[49]:.1f} ms, p99 {cuts[98]:.1f}, worst {1000 * max(self.delays):.0f}."
            f" Server CPU {busy:.0%}.\n"
            f"  {len(self.ranked):,} endings, ranked in {statistics.median(self.ranked):.2f} s"
            f" (median), {max(self.ranked):.2f} (worst). {self.boards:,} board updates.\n"
            f"  Server MB at each tenth of the run: {' '.join(f'{each:.0f}' for each in memory)}",
            flush=True,
        )

    async def _keep_playing(self, seat: Seat, socket: ClientConnection) -> None:
        due = time.perf_counter() + self.chance.random()
        async with asyncio.TaskGroup() as leaving:
            while True:
                for version, action in enumerate(seat.line, seat.version):
                    await asyncio.sleep(due - time.perf_counter())
                    began = time.perf_counter()
                    await move(socket, action, version)
                    self.delays.append(time.perf_counter() - began)
                    due += 1
                leaving.create_task(self._await_rank(socket, began))
                seat = self.later.pop()
                await asyncio.sleep(self.chance.random() / 2)
                socket = await self.site.socket(seat.path, seat.cookie)
                await socket.recv()

    async def _await_rank(self, socket: ClientConnection, ended: float) -> None:
        async with socket:
            assert json.loads(await socket.recv())["status"] == "verified"
            self.ranked.append(time.perf_counter() - ended)

    async def _watch(self) -> None:
        async with self.site.socket("/ws/boards/today/?rows=html") as socket:
            async for _ in socket:
                self.boards += 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[1000], help="each in turn")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--embedded", action="store_true", help="SQLite, and the worker inside")
    options = parser.parse_args()
    with _site.running(options.embedded) as site:
        for players in options.players:
            load = Load(site, players, options.seconds)
            gc.collect()
            gc.disable()  # a pause here would be counted against the server
            uvloop.run(load.run())


if __name__ == "__main__":
    main()
