"""Throwaway PostgreSQL and Redis servers, on loopback."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.needs import program
from tests.support.processes import Process, free_port


@contextmanager
def postgresql():
    """Yields a DATABASE_URL."""
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    tools = Path(program("PostgreSQL", *debians, "initdb")).resolve().parent
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        subprocess.run(
            [tools / "initdb", "-D", folder, "-U", "acesup", "-A", "trust", "-E", "UTF8", "-N"],
            user=user,
            cwd=folder,
            check=True,
            capture_output=True,
            env={"LC_ALL": "C"},
        )
        port = free_port()
        command = [tools / "postgres", "-D", folder, "-h", "127.0.0.1", "-p", str(port), "-k", ""]
        with Process(command, user=user, cwd=folder, env={"LC_ALL": "C"}) as server:
            server.wait_for("ready to accept connections")
            try:
                yield f"postgres://acesup@127.0.0.1:{port}/postgres"
            finally:
                server.interrupt()


def redis(port):
    command = [program("Redis", "redis-server"), "--bind", "127.0.0.1", "--port", str(port)]
    server = Process([*command, "--save", ""])
    server.wait_for("Ready to accept connections")
    return server
