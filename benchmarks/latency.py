"""How much ranked time a slow network costs a quick player, in Chromium.

The player wins one daily several times, through a relay on loopback that holds back every byte for
half of a round trip. Each game is compared with the same play through the relay with no delay.
"""

import argparse
import asyncio
import json
import tempfile
import threading
import time
from contextlib import suppress
from typing import NamedTuple

from playwright.sync_api import BrowserContext, sync_playwright

from tests.support.browsers import launch
from tests.support.decks import HARD, line_of
from tests.support.processes import Server, free_port
from tests.support.table_page import TablePage

TAP_MS = 200
#: The twelve deals and the ending.
ROUND_TRIPS_ALLOWED = 13
#: How long each player looks at newly dealt cards before the next tap.
PLAYERS = {"Taps as soon as the cards show": 0, f"Looks at them for {TAP_MS} ms first": TAP_MS}

# It runs in the page, where the driver's own delays can't reach it. A move's two keys are one tap.
_PLAY = """async ([line, tapMs, lookMs]) => {
    const game = document.getElementById("game");
    const press = (key, shiftKey = false) => dispatchEvent(
        new KeyboardEvent("keydown", { key, code: "", shiftKey }));
    const cardsShow = () => new Promise((resolve) => {
        const check = () => {
            if (!game.dataset.version || game.querySelector("[aria-label^='Face-down']")) return;
            watcher.disconnect();
            resolve();
        };
        const watcher = new MutationObserver(check);
        watcher.observe(game, { subtree: true, attributes: true });
        check();
    });
    let due = 0;
    for (const [index, action] of line.entries()) {
        if (index === 0 || line[index - 1] === "d") {
            await cardsShow();
            due = Math.max(due, performance.now() + lookMs);
        }
        await new Promise((resolve) => setTimeout(resolve, due - performance.now()));
        if (action[0] === "m") press(action[1], true);
        press(action.at(-1));
        due += tapMs;
    }
}"""


class Relay:
    """Passes connections on to a port, late. Opening one takes a round trip, as with TCP."""

    def __init__(self, port: int) -> None:
        self.round_trip_ms = 0
        self._port, own_port = port, free_port()
        self.url = f"http://127.0.0.1:{own_port}"
        loop = asyncio.new_event_loop()
        loop.run_until_complete(asyncio.start_server(self._join, "127.0.0.1", own_port))
        threading.Thread(target=loop.run_forever, daemon=True).start()

    async def _join(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        await asyncio.sleep(self.round_trip_ms / 1000)
        with suppress(ConnectionRefusedError):  # the server has stopped
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
            await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        on_the_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def deliver() -> None:
            while True:
                due, data = await on_the_way.get()
                await asyncio.sleep(due - time.monotonic())
                if not data or writer.is_closing():
                    return writer.close()
                writer.write(data)

        delivering = asyncio.create_task(deliver())
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                on_the_way.put_nowait((time.monotonic() + self.round_trip_ms / 2000, data))
        on_the_way.put_nowait((time.monotonic() + self.round_trip_ms / 2000, b""))
        await delivering


class Times(NamedTuple):
    """A ranked time's two parts: until the server sent the first cards, and from then on."""

    opening_ms: float
    play_ms: float


def win(context: BrowserContext, line: tuple[str, ...], look_ms: int) -> Times:
    """As a new guest, in a browser that keeps its cache."""
    context.clear_cookies()
    table, frames = TablePage(context.new_page()), []
    table.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f))
    )
    table.page.goto("/")
    with table.page.expect_navigation(wait_until="domcontentloaded"):
        table.button("Play").click()
    table.page.evaluate(_PLAY, [line, TAP_MS, look_ms])
    table.expect_version(len(line))
    table.page.close()
    first, *_, last = (each for each in map(json.loads, frames) if each["type"] == "state")
    assert last["status"] == "won", last
    return Times(first["clock_ms"], last["best"]["at_ms"] - first["clock_ms"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--round-trip", type=int, default=250, help="in milliseconds")
    parser.add_argument("--games", type=int, default=5, help="of each kind")
    options = parser.parse_args()

    line = line_of(HARD)
    allowance = ROUND_TRIPS_ALLOWED * options.round_trip
    print(f"{len(line)} actions. {ROUND_TRIPS_ALLOWED} round trips are {allowance} ms.")
    with tempfile.TemporaryDirectory() as data, Server(data) as server:
        server.wait_for_deals()
        server.sql("UPDATE deals_day SET deck = ? WHERE deck = ?", HARD, server.todays_deck())
        relay = Relay(server.port)
        with sync_playwright() as playwright:
            context = launch(playwright).new_context(base_url=relay.url, reduced_motion="reduce")
            TablePage(context.new_page()).play_daily()  # to fill the cache
            context.pages[0].close()

            def quickest(round_trip_ms: int, look_ms: int) -> Times:
                """Other work on the machine can only add time."""
                relay.round_trip_ms = round_trip_ms
                games = [win(context, line, look_ms) for _ in range(options.games)]
                return Times(*map(min, zip(*games, strict=True)))

            for player, look_ms in PLAYERS.items():
                near, far = quickest(0, look_ms), quickest(options.round_trip, look_ms)
                print(
                    f"{player}: {sum(near):.0f} ms with no delay. Lost "
                    f"{far.play_ms - near.play_ms:.0f} ms in play, and "
                    f"{far.opening_ms - near.opening_ms:.0f} ms before the first cards."
                )


if __name__ == "__main__":
    main()
