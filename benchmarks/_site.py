"""One server to put load on, and players with games on it, made straight in its database."""

import json
import os
import resource
import sys
import tempfile
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import AsyncExitStack, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING

import django
import psutil
from django.core.management import call_command
from django.db import connection
from websockets.asyncio.client import ClientConnection, connect

from tests.support import services
from tests.support.processes import (
    ACESUP,
    Process,
    Server,
    environment,
    eventually,
    free_port,
    prepare,
)

if TYPE_CHECKING:
    from game.play.models import Game
    from game.players.models import Player

_CELERY = [Path(sys.executable).with_name("celery"), "-A", "acesup_site"]
*_OTHER_CORES, _SERVERS_CORE = sorted(os.sched_getaffinity(0))
ON_THE_SERVERS_CORE = ["taskset", "--cpu-list", str(_SERVERS_CORE)]


@dataclass
class Seat:
    path: str
    cookie: str
    #: The game's version, and the actions that are still to be played.
    version: int
    line: Sequence[str]


@dataclass
class Site:
    url: str
    server: psutil.Process

    def socket(self, path: str, cookie: str = "") -> connect:
        return connect(
            self.url.replace("http", "ws") + path,
            origin=self.url,
            additional_headers={"Cookie": cookie},
            proxy=None,
            open_timeout=60,
            ping_interval=None,
        )

    async def open(self, stack: AsyncExitStack, seat: Seat) -> ClientConnection:
        socket = await stack.enter_async_context(self.socket(seat.path, seat.cookie))
        await socket.recv()
        return socket

    def cpu_seconds(self) -> float:
        return sum(self.server.cpu_times()[:2])

    def all_cpu_seconds(self) -> tuple[float, float]:
        """Of the server, the worker and beat; and of PostgreSQL and Redis."""
        ours = stores = 0.0
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if process.name() in ("postgres", "redis-server"):
                    stores += sum(process.cpu_times()[:4])  # with children that have ended
                else:
                    ours += sum(process.cpu_times()[:2])
        return ours, stores

    def resources(self) -> dict[str, int]:
        used = {"threads": self.server.num_threads(), "open files": self.server.num_fds()}
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT sum(numbackends) FROM pg_stat_database")
                used["database connections"] = cursor.fetchone()[0]
        return {**used, "MB": round(self.megabytes())}

    def megabytes(self) -> float:
        return self.server.memory_info().rss / 2**20


async def move(socket: ClientConnection, action: str, version: int) -> str:
    """Returns the new state, unparsed."""
    message = {"type": "finish"} if action == "finish" else {"type": "move", "move": action}
    await socket.send(json.dumps({**message, "version": version}))
    if not (reply := await socket.recv()).startswith('{"type":"state"'):
        raise RuntimeError(reply)
    return reply


@contextmanager
def running(embedded: bool, before_start: Callable[[], object] = lambda: None) -> Iterator[Site]:
    """In production, the worker, beat, PostgreSQL and Redis are processes beside the server.

    The server has one core. Those and the clients share the rest. ``before_start`` can use the
    database before any of them does.
    """
    with ExitStack() as stack:
        data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        prepare(data)
        urls = {}
        os.sched_setaffinity(0, _OTHER_CORES or [_SERVERS_CORE])
        most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
        if not embedded:
            stack.enter_context(services.redis(port := free_port()))
            urls["DATABASE_URL"] = stack.enter_context(services.postgresql())
            urls["REDIS_URL"] = f"redis://127.0.0.1:{port}/0"
        os.environ.update(environment(data, **urls), DJANGO_SETTINGS_MODULE="acesup_site.settings")
        django.setup()
        if not embedded:
            call_command("restore", str(data))
        before_start()
        if not embedded:
            # The priority stands in for the worker's `cpu_shares` in docker-compose.yml.
            worker = stack.enter_context(Process(["nice", "-n9", *_CELERY, "worker"]))
            with suppress(OSError):  # Linux may schedule each session as a group
                Path(f"/proc/{worker.popen.pid}/autogroup").write_text("9")
            stack.enter_context(Process([*_CELERY, "beat"]))
        # The usual limit on open files, and a cap on memory, which counts what is only reserved.
        limited = ["prlimit", "--nofile=1024:", f"--data={2**30}"]
        options = {"command": [*ON_THE_SERVERS_CORE, *limited, *ACESUP], **urls}
        server = stack.enter_context(Server(data, *["--no-worker"] * (not embedded), **options))
        eventually(lambda: server.sql("SELECT id FROM operations_heartbeat"))
        stack.callback(lambda: print(server.output.partition("Ctrl-C to stop.\n")[2], end=""))
        yield Site(server.url, psutil.Process(server.popen.pid))


def casual_lines(count: int) -> list[list[str]]:
    """Whole games of today's deal, each with its own slips."""
    from game.bot import Casual
    from game.deals import calendar, days
    from game.engine import RULE_SETS, History, parse_start

    day = days.ensure_day(calendar.today())
    start = History.start(parse_start(day.deck), RULE_SETS[day.rules])
    games = (Casual(str(seed)).play(start.position, start.rules) for seed in range(count))
    return [[str(action) for action in start.until_ending(game.moves)] for game in games]


def guests(count: int) -> dict["Player", str]:
    """New guests, each with the cookie of a session."""
    from django.contrib import auth
    from django.contrib.sessions.backends.db import SessionStore
    from django.contrib.sessions.models import Session
    from django.utils import timezone

    from game.players.models import Player

    names = ["username", "name", "name_folded", "name_shape"]
    players = Player.objects.bulk_create(
        Player(**dict.fromkeys(names, uuid.uuid4().hex), is_guest=True) for _ in range(count)
    )
    sessions, expiry = [], timezone.now() + timedelta(days=1)
    for player in players:
        signed_in = {
            auth.SESSION_KEY: str(player.pk),
            auth.BACKEND_SESSION_KEY: "django.contrib.auth.backends.ModelBackend",
            auth.HASH_SESSION_KEY: player.get_session_auth_hash(),
        }
        sessions.append(Session(player.username, SessionStore().encode(signed_in), expiry))
    Session.objects.bulk_create(sessions)
    return {player: f"sessionid={player.username}" for player in players}


def seats(games: Sequence[tuple[Sequence[str], int]]) -> list[Seat]:
    """For each line, a new guest's daily game with so many of the line's actions in its log."""
    from django.utils import timezone

    from game.deals import calendar, days
    from game.play.models import Game

    days.begin(day := days.ensure_day(calendar.today()))
    now, cookies = timezone.now(), guests(len(games))
    deal = {"mode": "daily", "day": day, "deck": day.deck, "rules": day.rules}
    deal["closes_at"] = calendar.closes_at(day.date)
    stored = Game.objects.bulk_create(Game(player=each, started_at=now, **deal) for each in cookies)
    return seats_at(stored, games, cookies)


def seats_at(
    stored: Sequence["Game"],
    games: Sequence[tuple[Sequence[str], int]],
    cookies: dict["Player", str],
) -> list[Seat]:
    """Put the first actions of each line in its stored game's log."""
    from game.engine import parse_action
    from game.play.progress import Progress
    from game.play.write_path import store

    made, steps = [], []
    for game, (line, played) in zip(stored, games, strict=True):
        steps.append(Progress.opening(game))
        for action in line[:played]:
            steps.append(steps[-1].play(parse_action(action), game.started_at))
        made.append(Seat(game.socket_path, cookies[game.player], played, line[played:]))
    store(steps)
    return made
