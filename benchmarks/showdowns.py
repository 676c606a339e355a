"""One event's deal with a full field, on one server process.

Each player does what the pages do: waits in the lobby, loads the table when the deal is drawn,
holds the game's socket and the event's, and loads the results at the end. They play every round as
a casual player would, starting at a random moment of its first seconds.
"""

import argparse
import asyncio
import json
import random
import re
import time
import uuid
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from statistics import median
from typing import TYPE_CHECKING, Any

from websockets.asyncio.client import ClientConnection

from benchmarks import _site
from benchmarks._browser import Browser
from tests.support.showdowns import by_round

if TYPE_CHECKING:
    pass

#: A player's first action comes within this long, and each later one after the pause.
_THINKING_SECONDS, _PAUSE_SECONDS = 4.0, 0.4
#: A crowd's pages reload over this long for each of its players, as in following.js.
_SPREAD_SECONDS = 0.008


@dataclass
class Timings:
    """By round. The server shares this machine's clock."""

    drawn: float = 0
    seated: list[float] = field(default_factory=list)
    opens: dict[int, float] = field(default_factory=dict)
    cards: defaultdict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    last_ready: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))
    standings: defaultdict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    #: How long after its round opened each player got the cards, and by how much the server's
    #: figure for their thinking exceeded their own.
    charged: list[tuple[float, float]] = field(default_factory=list)
    results: list[float] = field(default_factory=list)
    results_pages: list[float] = field(default_factory=list)
    refusals: int = 0
    turned_away: int = 0


async def play(socket: ClientConnection, rounds: Sequence[Sequence[str]], timings: Timings) -> None:
    state: dict[str, Any] = {"status": "waiting"}
    played = 0
    while state["status"] in ("waiting", "playing"):
        if (message := json.loads(await socket.recv()))["type"] == "error":
            timings.refusals += 1
            continue
        is_first, state = "round" not in state, message
        if is_first:
            timings.seated.append(time.time())
        if not state["round"]["open"] or state["round"]["number"] == played:
            continue
        got_at, played, began_ms = time.time(), state["round"]["number"], state["at_ms"]
        timings.cards[played].append(got_at)
        await asyncio.sleep(random.uniform(0.5, _THINKING_SECONDS))
        moves = rounds[played - 1] if played <= len(rounds) else []
        for action in [*moves, "d" if played < len(rounds) else "finish"]:
            await asyncio.sleep(_PAUSE_SECONDS)
            sent_at = time.time()
            message = {"type": "finish"} if action == "finish" else {"type": "move", "move": action}
            await socket.send(json.dumps({**message, "version": state["version"]}))
            if (reply := json.loads(await socket.recv()))["type"] == "error":
                timings.refusals += 1
                break
            if not (state := reply)["round"]["open"] and action not in ("d", "finish"):
                break
            timings.last_ready[played] = max(timings.last_ready[played], sent_at)
            if state["round"]["ready"] and played in timings.opens:
                extra = (state["at_ms"] - began_ms) / 1000 - (sent_at - got_at)
                timings.charged.append((got_at - timings.opens[played], extra))


async def watch(socket: ClientConnection, timings: Timings) -> None:
    seen = 0
    while b'"phase":"finished"' not in (text := await socket.recv(decode=False))[:200]:
        if f'"recap":{{"round":{seen + 1},'.encode() in text:
            timings.standings[seen := seen + 1].append(time.time())
    timings.results.append(time.time())


class Crowd:
    def __init__(self, site: _site.Site, players: int) -> None:
        from django.utils import timezone

        from game.events.models import Entrant, Event

        self.site, self.timings, guests = site, Timings(), _site.guests(players)
        self.cookies, later = list(guests.values()), timezone.now() + timedelta(hours=1)
        self.event: Event = Event.objects.create(title=uuid.uuid4().hex, starts_at=later, deals=1)
        Entrant.objects.bulk_create(
            Entrant(event=self.event, player=each, here_until=later) for each in guests
        )
        self.lines: list[list[str]] = []

    async def run(self) -> Timings:
        async with asyncio.timeout(900), asyncio.TaskGroup() as tasks:
            for cookie in self.cookies:
                lobby = await self.site.socket(f"{self.event.socket_path}?pulse=1", cookie)
                tasks.create_task(self._take_part(lobby, cookie))
            await self._start_and_note_openings()
        return self.timings

    async def _start_and_note_openings(self) -> None:
        from django.utils import timezone

        from game.bot import Casual
        from game.events.models import Event
        from game.play.models import Game

        events = Event.objects.filter(pk=self.event.pk).select_related("race")
        await events.aupdate(starts_at=timezone.now())
        while (race := (await events.aget()).race) is None:
            await asyncio.sleep(0.1)
        self.timings.drawn = time.time()
        game = await Game.objects.filter(racer__race=race)[:1].aget()
        self.lines = [list(map(str, game.line_of(Casual(str(seed))))) for seed in range(20)]
        while race.opens_at:
            self.timings.opens[race.round] = race.opens_at.timestamp()
            await asyncio.sleep(0.5)
            await race.arefresh_from_db()

    async def _take_part(self, lobby: ClientConnection, cookie: str) -> None:
        site, timings, browser = self.site, self.timings, Browser(self.site.url, cookie=cookie)
        while b'"phase":"playing"' not in await lobby.recv(decode=False):
            pass
        await self._pause_before_reloading()
        table = re.search(r"/ws/games/[^/]+/", await browser.open(self.event.get_absolute_url()))
        await lobby.close()
        assert table is not None
        async with (
            site.socket(table[0], cookie) as socket,
            site.socket(f"{self.event.socket_path}?pulse=1", cookie) as news,
        ):
            rounds = by_round(random.choice(self.lines))
            await asyncio.gather(play(socket, rounds, timings), watch(news, timings))
            await self._pause_before_reloading()
            await browser.open(self.event.get_absolute_url())
            timings.results_pages.append(time.time())
        timings.turned_away += browser.times_turned_away
        browser.close()

    async def _pause_before_reloading(self) -> None:
        await asyncio.sleep(random.uniform(0, _SPREAD_SECONDS * len(self.cookies)))


def report(timings: Timings) -> None:
    seated, countdown = max(timings.seated) - timings.drawn, timings.opens[1] - timings.drawn
    print(f"The drawing to the last table: {seated:.1f} s, of a countdown of {countdown:.0f} s")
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
    print(f"Last action to the last results page: {max(timings.results_pages) - end:.1f} s")
    print(f"Players in round 1: {len(timings.cards[1])}. Refused actions: {timings.refusals}")
    print(f"Busy pages: {timings.turned_away}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000, choices=range(10, 1001), metavar="N")
    parser.add_argument("--embedded", action="store_true", help="SQLite, and the worker inside")
    options = parser.parse_args()
    with _site.running(options.embedded) as site:
        crowd = Crowd(site, options.players)
        began, cpu = time.monotonic(), site.cpu_seconds()
        report(asyncio.run(crowd.run()))
        busy = (site.cpu_seconds() - cpu) / (time.monotonic() - began)
        print(f"The server: {busy:.0%} of a core, {site.megabytes():.0f} MB")


if __name__ == "__main__":
    main()
