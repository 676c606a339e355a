"""A test run that is cut short leaves no server behind."""

import shutil
import signal
import socket
import sys

import pytest

from tests.support.needs import program
from tests.support.processes import ROOT, Process, eventually
from tests.support.services import find_initdb

STARTS_SERVERS = """
import time
from tests.support import processes, services
postgres = services.PostgreSQL()
redis = services.redis(port := processes.free_port())
site = processes.Server({folder!r} + "/site", DATABASE_URL="")
print("Started", postgres.port, port, site.port, postgres.folder, flush=True)
time.sleep(600)
"""


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(port))) == 0


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "killed"])
def test_servers_end_with_the_process_that_started_them(tmp_path, stop):
    find_initdb(), program("Redis", "redis-server")
    with Process(
        [sys.executable, "-c", STARTS_SERVERS.format(folder=str(tmp_path))], cwd=ROOT
    ) as run:
        *ports, folder = run.wait_for(r"Started (\d+) (\d+) (\d+) (.+)\n").groups()
        assert all(map(is_listening, ports))
        run.popen.send_signal(stop)
        eventually(lambda: not any(map(is_listening, ports)))
    shutil.rmtree(folder, ignore_errors=True)
