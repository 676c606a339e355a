"""Running the real server, and waiting for things that take their own time."""

import fcntl
import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from functools import cache
from pathlib import Path

from game.solver import COMPILED

ROOT = Path(__file__).resolve().parents[2]
ACESUP = [sys.executable, str(ROOT / "manage.py")]


def eventually(check, seconds=60):
    """The first true value of ``check()``. The limit only keeps a fault from hanging the run."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "Gave up waiting."
        time.sleep(0.05)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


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
    # Tests and benchmarks play faster than people, and all from one address.
    unlimited = {"ACESUP_HOLD_UNDER_MS": "0", "ACESUP_GUESTS_AN_HOUR": "0"}
    return {**inherited, **ours, **unlimited, **extra}


class Process:
    """A program in the background, killed when the ``with`` block ends."""

    def __init__(self, command, **options):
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


class Server(Process):
    """`acesup serve`, ready for requests.

    Unless it is ``new``, an empty folder gets a copy of a site that has done its first work.
    """

    def __init__(self, data_dir, *args, command=ACESUP, port=0, cwd=None, new=False, **extra):
        self.data_dir = Path(data_dir)
        if not (new or extra.get("DATABASE_URL")):
            prepare(self.data_dir)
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
        with closing(sqlite3.connect(self.data_dir / "acesup.sqlite3", timeout=30)) as db, db:
            return db.execute(query, values).fetchall()

    def todays_deck(self):
        return eventually(lambda: self.sql("SELECT deck FROM deals_day ORDER BY date"))[0][0]

    def add_past_day(self, when, deck):
        create = f"Day.objects.create(date='{when}', deck='{deck}', graded=True, best=4)"
        command = [*ACESUP, "shell", "--verbosity=0", "--command", create]
        subprocess.run(command, env=environment(self.data_dir), check=True)
        return when


def prepare(data_dir):
    database = data_dir / "acesup.sqlite3"
    if not database.exists():
        data_dir.mkdir(exist_ok=True)
        database.write_bytes(_prepared_database())


@cache
def _prepared_database():
    """Migrating and finding deals take seconds of every start, and most tests are about neither."""
    with tempfile.TemporaryDirectory() as folder:
        # The processes of one test run share it.
        copy = Path(os.environ.get("TESTS_SHARED_FOLDER", folder), "prepared.sqlite3")
        with copy.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not copy.exists():
                _make_prepared_database(folder, copy)
        return copy.read_bytes()


def _make_prepared_database(folder, copy):
    tables = ["deals_day WHERE casual_share NOT NULL", "deals_spare", "leaderboard_result"]
    count = "SELECT " + ", ".join(f"(SELECT count(*) FROM {table})" for table in tables)
    with Server(folder, new=True) as server:
        eventually(lambda: server.sql(count) == [(15, 72 * COMPILED, 1)], 600)
        server.sql("VACUUM INTO ?", str(copy))
