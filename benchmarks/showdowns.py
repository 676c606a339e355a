"""One event's deal with a full field, on one server process.

Each player holds the game's socket and the event's, as the page does, and plays every round as a
casual player would, starting at a random moment of its first seconds.
"""

import argparse
import asyncio
import json
import random
import time
import uuid
from collections import defaultdict
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from datetime import timedelta
from statistics import median
from typing import Any

from websockets.asyncio.client import ClientConnection

from benchmarks import _site
from tests.support.processes import eventually
from tests.support.showdowns import by_round

#: A player's first action comes within this long, and each later one after the pause.
_THINKING_SECONDS, _PAUSE_SECONDS = 4.0, 0.4


@dataclass
class Timings:
    """By round. The server shares this machine's clock."""

    opens: dict[int, float] = field(default_factory=dict)
    cards: defaultdict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    last_ready: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))
    standings: defaultdict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    #: How long after its round opened each player got the cards, and by how much the server's
    #: figure for their thinking exceeded their own.
    charged: list[tuple[float, float]] = field(default_factory=list)
    results: list[float] = field(default_factory=list)
    refusals: int = 0


async def play(socket: ClientConnection, rounds: Sequence[Sequence[str]], timings: Timings) -> None:
    state: dict[str, Any] = {"status": "waiting", "round": {"open": False}}
    played = 0
    while state["status"] in ("waiting", "playing"):
        state = json.loads(await socket.recv())
        if not state["round"]["open"] or state["round"]["number"] == played:
            continue
        got_at, played, began_ms = time.time(), state["round"]["number"], state["at_ms"]
        timings.cards[played].append(got_at)
        await asyncio.sleep(random.uniform(0.5, _THINKING_SECONDS))
        for action in [*rounds[played - 1], "d" if played < len(rounds) else "finish"]:
            await asyncio.sleep(_PAUSE_SECONDS)
            sent_at = time.time()
            message = {"type": "finish"} if action == "finish" else {"type": "move", "move": action}
            await socket.send(json.dumps({**message, "version": state["version"]}))
            if (reply := json.loads(await socket.recv()))["type"] == "error":
                timings.refusals += 1
                break
            state = reply
            timings.last_ready[played] = max(timings.last_ready[played], sent_at)
            if state["round"]["ready"]:
                extra = (state["at_ms"] - began_ms) / 1000 - (sent_at - got_at)
                timings.charged.append((got_at - timings.opens[played], extra))


async def watch(socket: ClientConnection, timings: Timings) -> None:
    seen = 0
    while b'"phase":"finished"' not in (text := await socket.recv(decode=False))[:200]:
        if f'"recap":{{"round":{seen + 1},'.encode() in text:
            timings.standings[seen := seen + 1].append(time.time())
    timings.results.append(time.time())


async def note_openings(race: int, timings: Timings) -> None:
    from game.races.models import Race

    while (row := await Race.objects.aget(pk=race)).opens_at:
        timings.opens[row.round] = row.opens_at.timestamp()
        await asyncio.sleep(0.5)


def draw_event(players: int) -> tuple[str, int, list[_site.Seat]]:
    """An event's socket, its race, and a seat for each player, whose line is a casual player's."""
    from django.utils import timezone

    from game.bot import Casual
    from game.events.models import Entrant, Event
    from game.play.models import Game

    guests = _site.guests(players)
    now = timezone.now()
    event = Event.objects.create(title=uuid.uuid4().hex, starts_at=now, deals=1, is_on=False)
    soon = now + timedelta(minutes=2)
    Entrant.objects.bulk_create(Entrant(event=event, player=p, here_until=soon) for p in guests)
    Event.objects.filter(pk=event.pk).update(is_on=True, starts_at=timezone.now())
    race = eventually(lambda: Event.objects.get(pk=event.pk).race_id)
    games = list(Game.objects.filter(racer__race=race, racer__bot="").select_related("player"))
    lines = [list(map(str, games[0].line_of(Casual(str(seed))))) for seed in range(20)]
    seats = [_site.Seat(g.socket_path, guests[g.player], 0, random.choice(lines)) for g in games]
    return event.socket_path, race, seats


async def run(site: _site.Site, feed: str, race: int, seats: list[_site.Seat]) -> Timings:
    timings = Timings()
    async with AsyncExitStack() as stack, asyncio.timeout(600), asyncio.TaskGroup() as tasks:
        tasks.create_task(note_openings(race, timings))
        for seat in seats:
            table = await stack.enter_async_context(site.socket(seat.path, seat.cookie))
            news = await stack.enter_async_context(site.socket(feed, seat.cookie))
            tasks.create_task(play(table, by_round(seat.line), timings))
            tasks.create_task(watch(news, timings))
    return timings


def report(timings: Timings) -> None:
    spreads = [max(times) - timings.opens[number] for number, times in timings.cards.items()]
    follows = [max(times) - timings.last_ready[n] for n, times in timings.standings.items()]
    for name, values in [
        ("Opening to the last cards", spreads),
        ("Last ready to the last standings", follows),
    ]:
        print(f"{name}: median {median(values):.2f} s, worst {max(values):.2f} s of {len(values)}")
    by_arrival = sorted(timings.charged)
    tenth = len(by_arrival) // 10
    for name, part in [("first", by_arrival[:tenth]), ("last", by_arrival[-tenth:])]:
        late, extra = (1000 * median(each) for each in zip(*part, strict=True))
        print(f"The {name} tenth to get cards: {late:.0f} ms late, charged {extra:.0f} ms extra")
    end = max(timings.last_ready.values())
    print(f"Last action to verified results on every socket: {max(timings.results) - end:.1f} s")
    print(f"Players in round 1: {len(timings.cards[1])}. Refused actions: {timings.refusals}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000, choices=range(10, 1001), metavar="N")
    parser.add_argument("--embedded", action="store_true", help="SQLite, and the worker inside")
    options = parser.parse_args()
    with _site.running(options.embedded) as site:
        event = draw_event(options.players)
        began, cpu = time.monotonic(), site.cpu_seconds()
        report(asyncio.run(run(site, *event)))
        busy = (site.cpu_seconds() - cpu) / (time.monotonic() - began)
        print(f"The server: {busy:.0%} of a core, {site.megabytes():.0f} MB")


if __name__ == "__main__":
    main()
