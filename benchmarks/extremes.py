"""One server process at three extremes: idle sockets, endings all at once, and very long games.

All traffic is on loopback, and each socket sends a fixed number of messages.
"""

import argparse
import asyncio
import json
import time
from contextlib import AsyncExitStack

from django.db import connection
from websockets.asyncio.client import ClientConnection

from benchmarks import _site
from benchmarks._site import Seat, Site, move

_LONG_GAMES, _TIMED_MOVES = 40, 240


async def idle_then_end(site: Site, seats: list[Seat]) -> None:
    async def end(seat: Seat, socket: ClientConnection) -> float:
        await move(socket, seat.line[0], seat.version)
        result = json.loads(await socket.recv())
        assert result["status"] == "verified", result
        assert result["best"]["rank"], result
        return time.perf_counter()

    async with AsyncExitStack() as stack, asyncio.timeout(300):
        sockets = [await site.open(stack, seat) for seat in seats[:20]]  # these load the code
        before = site.megabytes()
        sockets += [await site.open(stack, seat) for seat in seats[20:]]
        await asyncio.sleep(3)
        each = 1024 * (site.megabytes() - before) / len(seats[20:])
        print(f"An idle socket, one move from its game's end: {each:.0f} KB")
        began = time.perf_counter()
        told = await asyncio.gather(*map(end, seats, sockets))
        print(f"{len(seats):,} endings at once: all ranked and told in {max(told) - began:.1f} s")


async def microseconds_a_move(site: Site, seats: list[Seat]) -> float:
    async def play(seat: Seat, socket: ClientConnection) -> None:
        for version, action in enumerate(seat.line[:_TIMED_MOVES], seat.version):
            await asyncio.gather(move(socket, action, version), asyncio.sleep(1 / 30))

    async with AsyncExitStack() as stack, asyncio.timeout(300):
        sockets = [await site.open(stack, seat) for seat in seats]
        before = site.cpu_seconds()
        await asyncio.gather(*map(play, seats, sockets))
        return 1e6 * (site.cpu_seconds() - before) / (len(seats) * _TIMED_MOVES)


def bytes_a_log_entry() -> float:
    measure = {
        "postgresql": "pg_total_relation_size('play_logentry')",
        "sqlite": "(SELECT sum(pgsize) FROM dbstat WHERE name LIKE '%play_logentry%')",
    }[connection.vendor]
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {measure}, count(*) FROM play_logentry")
        size, entries = cursor.fetchone()
    return size / entries


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sockets", type=int, default=1000)
    parser.add_argument("--embedded", action="store_true", help="SQLite, and the worker inside")
    options = parser.parse_args()
    with _site.running(options.embedded) as site:
        lines = _site.casual_lines(options.sockets)
        ending = _site.seats([(line, len(line) - 1) for line in lines])
        endless = ["du"[number // 6 % 2] for number in range(4992)]
        long_games = [
            _site.seats([(endless, played)] * _LONG_GAMES)
            for played in (0, len(endless) - _TIMED_MOVES)
        ]
        asyncio.run(idle_then_end(site, ending))
        # Reviews of those endings would otherwise be counted against the moves.
        from game.coach.models import Review

        Review.objects.filter(status=Review.Status.WAITING).delete()
        time.sleep(2)
        early, late = (asyncio.run(microseconds_a_move(site, seats)) for seats in long_games)
        print(f"A move: {early:.0f} µs early in a game, {late / early:.2f} times that by 5,000")
        print(f"A log entry, with its index: {bytes_a_log_entry():.0f} bytes")


if __name__ == "__main__":
    main()
