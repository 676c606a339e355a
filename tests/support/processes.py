"""Running the real server, and waiting for things that take their own time."""

import atexit
import fcntl
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path

from game.bot import BANDS, known_seeds
from game.engine import RULE_SETS
from tests.support import databases
from tests.support.databases import url_for

ROOT = Path(__file__).resolve().parents[2]
ACESUP = [sys.executable, str(ROOT / "manage.py")]
#: A site keeps so many spare deals of each of these kinds.
_SPARES = 8
_KINDS = [(level, rules) for level in BANDS for rules in RULE_SETS.values()]


def eventually(check, seconds=60):
    """The first true value of ``check()``. The limit only keeps a fault from hanging the run."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "Gave up waiting."
        time.sleep(0.05)
    return value


def free_port():
    """A port that stays free until this process ends, even while its server is down.

    It is below those that the system hands out, and a lock keeps it from other test processes.
    """
    locks = Path(tempfile.gettempdir(), f"acesup-test-ports-{os.getuid()}")
    locks.mkdir(exist_ok=True)
    for port in range(21_000, 32_000):
        lock = os.open(locks / str(port), os.O_CREAT | os.O_WRONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            os.close(lock)
        else:
            return port
    raise OSError("No port is free.")


def acesup_after(statements):
    """The command, in a process that first runs ``statements`` with Django set up."""
    settings = "import os; os.environ['DJANGO_SETTINGS_MODULE'] = 'acesup_site.settings'"
    main = "import acesup_site.cli; acesup_site.cli.main()"
    return [
        sys.executable,
        "-c",
        f"{settings}\nimport django; django.setup()\n{statements}\n{main}",
    ]


def environment(data_dir, **extra):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("ACESUP_", "DJANGO_", "DATABASE_", "REDIS_"))
    }
    # A zone where it is about midday, so that no test runs across midnight.
    zone = f"Etc/GMT{time.gmtime().tm_hour - 12:+d}"
    ours = {"ACESUP_DATA_DIR": str(data_dir), "ACESUP_TIME_ZONE": zone}
    ours["DATABASE_URL"] = extra["DATABASE_URL"] if "DATABASE_URL" in extra else url_for(data_dir)
    # Tests and benchmarks play faster than people, and all from one address.
    limits = ["HOLD_UNDER_MS", "GUESTS_AN_HOUR", "PRACTICE_GAMES_AN_HOUR", "SOCKETS_AN_ADDRESS"]
    unlimited = {f"ACESUP_{limit}": "0" for limit in limits}
    return {**inherited, **ours, **unlimited, **extra}


class Process:
    """A program in the background. It is killed when the ``with`` block or this process ends."""

    def __init__(self, command, orphan_signal="KILL", **options):
        self._log = tempfile.NamedTemporaryFile("r")  # noqa: SIM115
        with Path(self._log.name).open("a") as log:
            self.popen = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                # A shell's background jobs ignore Ctrl-C, and their children inherit that.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
                **options,
            )
        # However this process ends, the pipe closes. The watchdog then stops the program's group.
        self._watchdog = subprocess.Popen(
            ["sh", "-c", f"read _; kill -s {orphan_signal} -- -{self.popen.pid}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self._log.close()

    @property
    def output(self):
        return Path(self._log.name).read_text()

    def wait_for(self, pattern):
        def found():
            assert self.popen.poll() is None, self.output
            return re.search(pattern, self.output)

        return eventually(found)

    def interrupt(self):
        self.popen.send_signal(signal.SIGINT)
        return self.popen.wait(60)

    def kill(self):
        if self.popen.poll() is None:
            os.killpg(self.popen.pid, signal.SIGKILL)
            self.popen.wait()
        with self._watchdog:
            self._watchdog.kill()


class Server(Process):
    """`acesup serve`, ready for requests.

    Unless it is ``new``, an empty folder gets a copy of a site that has done its first work.
    """

    def __init__(self, data_dir, *args, command=ACESUP, port=0, cwd=None, new=False, **extra):
        self.data_dir = Path(data_dir)
        if not (new or extra.get("DATABASE_URL")):
            prepare(self.data_dir, on_sqlite="DATABASE_URL" in extra)
        elif not new:
            share_static_files(self.data_dir)
        self._database = environment(data_dir, **extra)["DATABASE_URL"]
        super().__init__(
            [*command, "serve", "--port", str(port), *args],
            env=environment(data_dir, **extra),
            cwd=cwd,
        )
        try:
            found = self.wait_for(r"(?s)ready at (http://\S+:(\d+))/.*Ctrl-C")
        except BaseException:
            self.kill()
            raise
        self.url, self.port = found[1], int(found[2])

    def sql(self, query, *values):
        return databases.query(self._database or self.data_dir, query, *values)

    def wait_for_deals(self):
        """Until a new site's search for deals is over. Its CPU time would spoil a benchmark."""
        wanted = _SPARES * len(_KINDS)
        eventually(lambda: self.sql("SELECT count(*) FROM deals_spare")[0][0] >= wanted, 300)

    def todays_deck(self):
        return eventually(lambda: self.sql("SELECT deck FROM deals_day ORDER BY date"))[0][0]

    def add_past_day(self, when, deck):
        create = f"Day.objects.create(date='{when}', deck='{deck}', graded=True, best=4)"
        command = [*ACESUP, "shell", "--verbosity=0", "--command", create]
        subprocess.run(command, env=environment(self.data_dir), check=True)
        return when


def stock_spares(site):
    """With the package's deals, which saves its worker seconds of searching."""
    rows = [
        (rules.name, str(level), seed)
        for level, rules in _KINDS
        for seed in known_seeds(level, rules)[:_SPARES]
    ]
    marks = ", ".join(["(?, ?, ?)"] * len(rows))
    site.sql(f"INSERT INTO deals_spare (rules, level, seed) VALUES {marks}", *chain(*rows))


def prepare(data_dir, on_sqlite=False):
    """Migrating and finding deals take seconds of every start, and most tests are about neither."""
    data_dir.mkdir(exist_ok=True)
    share_static_files(data_dir)
    if databases.POSTGRESQL and not on_sqlite:
        url_for(data_dir, template=url_for(_prepared_folder(True)).rpartition("/")[2])
    elif not (file := data_dir / "acesup.sqlite3").exists():
        shutil.copy(_prepared_folder(False) / file.name, file)


def share_static_files(data_dir):
    """Whichever process first needs them collects them for the whole test run."""
    (shared := _shared_folder() / "static").mkdir(mode=0o700, exist_ok=True)
    data_dir.mkdir(exist_ok=True)
    with suppress(FileExistsError):
        (data_dir / "static").symlink_to(shared)


def _shared_folder():
    """The processes of one test run share it."""
    if "TESTS_SHARED_FOLDER" not in os.environ:
        os.environ["TESTS_SHARED_FOLDER"] = tempfile.mkdtemp()
        atexit.register(shutil.rmtree, os.environ["TESTS_SHARED_FOLDER"])
    return Path(os.environ["TESTS_SHARED_FOLDER"])


@cache
def _prepared_folder(on_postgresql):
    folder = _shared_folder() / f"prepared-{on_postgresql}"
    tables = ["deals_day WHERE casual_share >= 0", "leaderboard_result"]
    count = "SELECT " + ", ".join(f"(SELECT count(*) FROM {table})" for table in tables)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "ready").exists():
            share_static_files(folder)
            database = url_for(folder) if on_postgresql else ""
            with Server(folder, new=True, DATABASE_URL=database) as server:
                stock_spares(server)
                eventually(lambda: server.sql(count) == [(15, 1)], 600)
            if not on_postgresql:
                server.sql("PRAGMA wal_checkpoint(TRUNCATE)")
            (folder / "ready").touch()
    return folder
