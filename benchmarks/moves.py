"""What a committed move costs the server, beside a stock Channels echo in the same run.

It also times how long an ending takes to come back ranked. All traffic is on loopback,
and each socket sends a fixed number of messages, within the server's rate limit.
"""

import argparse
import asyncio
import json
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack, nullcontext

import psutil
from websockets.asyncio.client import ClientConnection, connect

from tests.support import services
from tests.support.processes import ROOT, Process, Server, free_port
from tests.support.visitor import Visitor

#: A socket's path, and its cookie.
Seat = tuple[str, str]


async def play(socket: ClientConnection, moves: int) -> None:
    """Deal six times, undo six times, and so on."""
    for version in range(moves):
        move = "du"[version // 6 % 2]
        await socket.send(json.dumps({"type": "move", "move": move, "version": version}))
        reply, _ = await asyncio.gather(socket.recv(), asyncio.sleep(1 / 30))
        if json.loads(reply)["type"] == "error":
            raise RuntimeError(reply)


async def microseconds_a_message(
    server: Process, url: str, seats: list[Seat], moves: int, greets: bool
) -> float:
    async with asyncio.timeout(120), AsyncExitStack() as stack:
        sockets = []
        for path, cookie in seats:
            address, headers = url.replace("http", "ws") + path, {"Cookie": cookie}
            opening = connect(address, origin=url, additional_headers=headers, proxy=None)
            sockets.append(await stack.enter_async_context(opening))
            if greets:
                await sockets[-1].recv()
        cpu_times = psutil.Process(server.popen.pid).cpu_times
        before = sum(cpu_times()[:2])
        await asyncio.gather(*(play(socket, moves) for socket in sockets))
        return 1e6 * (sum(cpu_times()[:2]) - before) / (moves * len(seats))


def seconds_to_a_rank(url: str) -> float:
    visitor = Visitor(url)
    with visitor.table(visitor.start()) as table:
        table.play(["d"] * 11)
        began = time.perf_counter()
        table.send("finish")
        table.receive("result")
        return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sockets", type=int, default=100)
    parser.add_argument("--moves", type=int, default=300, help="for each socket")
    parser.add_argument("--postgresql", action="store_true", help="start one, in place of SQLite")
    options = parser.parse_args()

    port = free_port()
    daphne = [sys.executable, "-m", "daphne", "-p", str(port), "benchmarks._echo:application"]
    with Process(daphne, cwd=ROOT) as echo:
        echo.wait_for("Listening on")
        url, seats = f"http://127.0.0.1:{port}", [("/", "")] * options.sockets
        yardstick = asyncio.run(microseconds_a_message(echo, url, seats, options.moves, False))

    with (
        tempfile.TemporaryDirectory() as data,
        services.postgresql() if options.postgresql else nullcontext("") as database,
        Server(data, DATABASE_URL=database) as server,
    ):
        server.wait_for_deals()
        visitors = [Visitor(server.url) for _ in range(options.sockets)]
        seats = [(visitor.start()["socket"], visitor.cookie) for visitor in visitors]
        cost = asyncio.run(microseconds_a_message(server, server.url, seats, options.moves, True))
        waits = [seconds_to_a_rank(server.url) for _ in range(20)]

    print(f"Echo: {yardstick:.0f} µs of server CPU a message")
    print(f"Committed move: {cost:.0f} µs, {cost / yardstick:.2f} times the echo")
    median, worst = 1000 * statistics.median(waits), 1000 * max(waits)
    print(
        f"Finish to verified rank, 20 games in turn: median {median:.0f} ms, worst {worst:.0f} ms"
    )


if __name__ == "__main__":
    main()
