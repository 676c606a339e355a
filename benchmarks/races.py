"""How soon a racer's move shows to their rivals, with many rooms racing on one server process.

All traffic is on loopback, and it ends after --seconds. Each racer deals and undoes in turn, so
that every move changes what the rivals see.
"""

import argparse
import asyncio
import gc
import json
import random
import statistics
import tempfile
import time
from contextlib import nullcontext

import psutil
from websockets.asyncio.client import connect

from tests.support import services
from tests.support.processes import Server, acesup_after
from tests.support.visitor import Visitor

# Only to set the rooms up sooner: once the ready deals run out, it takes the package's.
_NO_SEARCH = acesup_after("from game.deals import spares; spares._SEARCH_SECONDS = 0")


class Room:
    def __init__(self, url: str, racers: int) -> None:
        self.url, self.visitors = url, [Visitor(url) for _ in range(racers)]
        self.route = f"races/{self.visitors[0].post('races')['id']}"
        #: When each racer sent each of their moves.
        self.sent: list[list[float]] = [[] for _ in self.visitors]

    def start(self) -> None:
        for visitor in self.visitors:
            visitor.post(f"{self.route}/join")
        self.visitors[0].post(f"{self.route}/start")
        self.states = [visitor.get(self.route) for visitor in self.visitors]

    def socket(self, racer: int, path: str) -> connect:
        headers = {"Cookie": self.visitors[racer].cookie}
        address = self.url.replace("http", "ws") + path
        return connect(
            address, origin=self.url, additional_headers=headers, proxy=None, open_timeout=60
        )

    async def play(self, racer: int, ready: asyncio.Barrier, seconds: int) -> None:
        async with self.socket(racer, self.states[racer]["game"]["socket"]) as socket:
            while json.loads(await socket.recv())["status"] == "waiting":
                pass
            await ready.wait()
            begin = time.perf_counter() + random.random()
            for version in range(seconds):
                await asyncio.sleep(begin + version - time.perf_counter())
                self.sent[racer].append(time.perf_counter())
                move = {"type": "move", "move": "du"[version % 2], "version": version}
                await socket.send(json.dumps(move))
                if (reply := json.loads(await socket.recv()))["type"] != "state":
                    raise RuntimeError(reply)

    async def watch(self, racer: int, ready: asyncio.Barrier, seconds: int) -> list[float]:
        seen, delays = [0] * len(self.sent), []
        async with self.socket(racer, self.states[racer]["socket"]) as socket:
            await ready.wait()
            while min(seen) < seconds:
                text, now = await socket.recv(), time.perf_counter()
                for index, rival in enumerate(json.loads(text)["racers"]):
                    moves = 2 * rival["undos"] + rival["round"] - 1
                    if index != racer:
                        delays += [now - sent for sent in self.sent[index][seen[index] : moves]]
                    seen[index] = moves
        return delays


async def race(
    rooms: list[Room], seconds: int, server: psutil.Process
) -> tuple[list[float], float]:
    seats = [(room, racer) for room in rooms for racer in range(len(room.visitors))]
    ready = asyncio.Barrier(2 * len(seats) + 1)
    async with asyncio.timeout(seconds + 120), asyncio.TaskGroup() as group:
        watching = []
        for room, racer in seats:
            group.create_task(room.play(racer, ready, seconds))
            watching.append(group.create_task(room.watch(racer, ready, seconds)))
            await asyncio.sleep(0.02)
        await ready.wait()
        server.cpu_percent()
    return [delay for task in watching for delay in task.result()], server.cpu_percent()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--postgresql", action="store_true", help="start one, in place of SQLite")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as data,
        services.postgresql() if options.postgresql else nullcontext("") as database,
        Server(data, command=_NO_SEARCH, DATABASE_URL=database) as server,
    ):
        server.wait_for_deals()
        rooms = [Room(server.url, 8) for _ in range(options.rooms)]
        for room in rooms:
            room.start()
        gc.disable()  # a pause here would be counted against the server
        delays, cpu = asyncio.run(race(rooms, options.seconds, psutil.Process(server.popen.pid)))
    cuts = statistics.quantiles(delays, n=100)
    print(
        f"{len(delays):,} moves seen by rivals: median {1000 * cuts[49]:.0f} ms,"
        f" 99th percentile {1000 * cuts[98]:.0f}, worst {1000 * max(delays):.0f}."
        f" The server used {cpu:.0f}% of a core."
    )


if __name__ == "__main__":
    main()
