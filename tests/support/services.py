"""Throwaway PostgreSQL and Redis servers, on loopback.

Run as a program, it runs its arguments with TEST_DATABASE_URL naming a new PostgreSQL server.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.needs import program
from tests.support.processes import Process, free_port


def find_initdb():
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    return Path(program("PostgreSQL", *debians, "initdb")).resolve()


class PostgreSQL:
    """Its user and its database are both "acesup"."""

    def __init__(self, command=("postgres",), password=""):
        self.tools = find_initdb().parent
        self.port, self._command = free_port(), command
        self.url = f"postgres://acesup:{password}@127.0.0.1:{self.port}/acesup"
        self._folder = tempfile.TemporaryDirectory()
        self.folder = folder = Path(self._folder.name)
        self._data, self._as = folder / "data", {"cwd": folder, "env": {"LC_ALL": "C"}}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            self._as["user"] = "nobody"
            shutil.chown(folder, "nobody")
        (folder / "password").write_text(password)
        access = ["-A", "scram-sha-256", "--pwfile=password"] if password else ["-A", "trust"]
        self._run("initdb", "-D", self._data, "-U", "acesup", "-E", "UTF8", "-N", *access)
        self._run(
            "postgres", "--single", "-D", self._data, "postgres", input=b"CREATE DATABASE acesup"
        )
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.crash()
        self._folder.cleanup()

    def start(self):
        name, *options = self._command
        place = ["-D", self._data, "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self.process = Process([self.tools / name, *place, *options], "QUIT", **self._as)
        self.process.wait_for("ready to accept connections")

    def crash(self):
        """Without a checkpoint, so that the next start must recover."""
        self.process.popen.send_signal(signal.SIGQUIT)
        self.process.popen.wait(60)
        self.process.kill()

    def _run(self, tool, *arguments, **options):
        command = [self.tools / tool, *arguments]
        subprocess.run(command, check=True, capture_output=True, **self._as, **options)


@contextmanager
def postgresql(*options):
    """Yields a DATABASE_URL."""
    with PostgreSQL(["postgres", *options]) as server:
        yield server.url


def redis(port, command=("redis-server", "--save", "")):
    name, *options = command
    server = Process([program("Redis", name), *options, "--bind", "127.0.0.1", "--port", str(port)])
    server.wait_for("Ready to accept connections")
    return server


if __name__ == "__main__":
    # An exit, unlike the signal's own effect, stops the command and clears up the server.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    with postgresql("--fsync=off") as url:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "TEST_DATABASE_URL": url}))
