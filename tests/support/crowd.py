"""Bots that keep playing short daily games through any fault, and note what they were told."""

import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
from websockets.exceptions import WebSocketException

from tests.support.processes import eventually
from tests.support.visitor import Visitor

_MOVES = 6


class Crowd:
    def __init__(self, url, pace):
        self.url, self.pace = url, pace
        self.stopping = threading.Event()
        #: By game, each action that was acknowledged, under its number.
        self.told = {}
        self.finished = []
        #: How often a bot was refused or cut off.
        self.setbacks = 0

    def finish_more(self, count=4):
        wanted = len(self.finished) + count
        eventually(lambda: len(self.finished) >= wanted)

    def meet_setbacks(self, count=1):
        eventually(lambda: self.setbacks >= count)

    def play(self, seed):
        chance = random.Random(seed)
        while not self.stopping.is_set():
            visitor = self._persist(lambda: Visitor(self.url))
            game = self._persist(visitor.start)
            self.told[game["id"]] = {}
            self._persist(self._play_game, visitor, game, chance)
            self.finished.append(game["id"])

    def _play_game(self, visitor, game, chance):
        with visitor.table(game) as table:
            while table.state["status"] != "closed":
                time.sleep(self.pace)
                version = table.state["version"]
                action = chance.choice(table.state["legal"]) if version < _MOVES else "finish"
                reply = table.send(action)
                if reply["type"] == "state":
                    assert (reply["version"], reply["last"]) == (version + 1, action)
                    self.told[game["id"]][version + 1] = action
                    continue
                assert reply["code"] in ("unavailable", "stale"), json.dumps(reply)
                self.setbacks += 1
                if reply["code"] == "stale":  # it was stored after all
                    table.receive("state")

    def _persist(self, attempt, *arguments):
        deadline = time.monotonic() + 90
        while True:
            try:
                return attempt(*arguments)
            except (OSError, WebSocketException, httpx.HTTPError):
                assert time.monotonic() < deadline, "The site never came back."
                self.setbacks += 1
                time.sleep(0.3)


@contextmanager
def playing(site, bots=4, pace=0.1):
    """Afterwards each acknowledged move must be stored once, and each ending ranked once."""
    crowd = Crowd(site.url, pace)
    with ThreadPoolExecutor(bots) as threads:
        running = [threads.submit(crowd.play, seed) for seed in range(bots)]
        try:
            eventually(lambda: len(crowd.told) >= bots)
            yield crowd
            crowd.finish_more(bots)
        finally:
            crowd.stopping.set()
            for bot in running:
                bot.result()
    _audit(site, crowd)


def _audit(site, crowd):
    eventually(lambda: not site.sql("SELECT id FROM play_ending WHERE pending"))
    ids = {
        str(key).replace("-", ""): pk for key, pk in site.sql("SELECT public_id, id FROM play_game")
    }
    log = site.sql("SELECT game_id, number, action FROM play_logentry ORDER BY number")
    results = site.sql("SELECT game_id, status, is_best FROM leaderboard_result")
    for game, told in crowd.told.items():
        pk = ids[game.replace("-", "")]
        stored = {number: action for each, number, action in log if each == pk}
        assert list(stored) == list(range(1, _MOVES + 2))
        assert told.items() <= stored.items()
        assert [row[1:] for row in results if row[0] == pk] == [("verified", True)]
    (counts,) = site.sql(
        "SELECT (SELECT count(*) FROM leaderboard_result WHERE is_best AND NOT by_bot),"
        " (SELECT sum(people) FROM leaderboard_tally WHERE view = 'everyone'),"
        " (SELECT sum(days) FROM leaderboard_total WHERE period = 'all')"
    )
    assert len(set(counts)) == 1, counts
