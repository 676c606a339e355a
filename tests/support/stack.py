"""The services of docker-compose.yml as local processes, with its commands and its settings.

Only what a container would supply is changed: paths, addresses and ports.
"""

import json
import os
import re
import socket
import struct
import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

import yaml

from tests.support import databases, services
from tests.support.needs import program
from tests.support.processes import (
    ROOT,
    Process,
    environment,
    eventually,
    free_port,
    share_static_files,
)

HOSTS = ["127.0.0.2", "127.0.0.3"]


def compose_file(name="docker-compose.yml", **variables):
    text = (ROOT / name).read_text().replace("!override", "")
    text = re.sub(r"\$\{(\w+):-([^}]*)\}", lambda m: f"{variables.get(m[1], m[2])}", text)
    return yaml.safe_load(text.replace("$$", "$"))


def compose_config(env_file="/dev/null"):
    """What Compose itself makes of the files, given this for .env."""
    compose = program("docker-compose", "docker-compose", ROOT / "build/tools/bin/docker-compose")
    command = [compose, f"--env-file={env_file}", "config", "--format=json"]
    ran = subprocess.run(command, cwd=ROOT, env={}, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")
    return json.loads(ran.stdout)


def find_caddy():
    return program("Caddy", ROOT / "build/tools/bin/caddy", "caddy")


def caddy_version():
    printed = subprocess.check_output([find_caddy(), "version"], text=True)
    return tuple(map(int, re.findall(r"\d+", printed)[:3]))


class Stack(ExitStack):
    """On entering, the databases are up and migrated. ``start`` adds the other services."""

    def __init__(self, folder, override=None, **variables):
        """``override`` names a second Compose file, whose environments are laid over the first."""
        super().__init__()
        self.folder, self._override = folder, override
        zone = environment(folder, DATABASE_URL="")["ACESUP_TIME_ZONE"]
        unlimited = {"ACESUP_HOLD_UNDER_MS": "0", "ACESUP_GUESTS_AN_HOUR": "0"}
        self.variables = {"ACESUP_TIME_ZONE": zone, **unlimited, **variables}
        self.ports = {name: free_port() for name in ("web", "redis", "http", "https", "health")}
        self.url = f"http://127.0.0.1:{self.ports['http']}"
        self.urls = [f"http://{host}:{self.ports['web']}" for host in HOSTS]
        self.processes = {}
        #: Of the servers that have been started. A killed one stays, as in a stale answer.
        self._hosts = set()
        self._places = {"/secrets": f"{folder}/secrets", "/etc/caddy": f"{ROOT}/deploy"}

    def __enter__(self):
        with ExitStack() as undo:
            undo.push(self)
            self.run("secrets")
            command = self.service("postgres")["command"]
            self.postgres = self.enter_context(
                services.PostgreSQL(command, self.secret("database_password"))
            )
            self._places["postgres:5432"] = f"127.0.0.1:{self.postgres.port}"
            self._places["redis:6379"] = f"127.0.0.1:{self.ports['redis']}"
            self._resolver = self.enter_context(_Resolver(self._hosts)).getsockname()[1]
            self.start("redis")
            self.run("migrate")
            undo.pop_all()
        return self

    def service(self, name):
        name = name.rstrip("01")
        service = compose_file(**self.variables)["services"][name]
        changes = compose_file(self._override, **self.variables) if self._override else {}
        if change := changes.get("services", {}).get(name):
            service["environment"] = service["environment"] | change["environment"]
        return service

    def secret(self, name):
        return (self.folder / "secrets" / name).read_text()

    def sql(self, statement, *values):
        return databases.query(self.postgres.url, statement, *values)

    def run(self, name, *command, **options):
        """As `docker compose run` does."""
        command = [self._here(each) for each in command or self.service(name)["command"]]
        ran = subprocess.run(command, env=self._environment(name), capture_output=True, **options)
        assert ran.returncode == 0, ran.stderr.decode()
        return ran

    def start(self, *names):
        """The two servers are "web0" and "web1"."""
        for name in names:
            command = [self._here(each) for each in self.service(name)["command"]]
            if name == "redis":
                process = services.redis(self.ports["redis"], command)
            else:
                if name == "proxy":
                    command[0] = find_caddy()
                process = Process(command, env=self._environment(name), cwd=self.folder)
            self.processes[name] = self.enter_context(process)
        for name in names:
            if name.startswith("web"):
                self.processes[name].wait_for("Ctrl-C")
                self._hosts.add(HOSTS[int(name[-1])])
            elif name == "proxy":
                self.processes[name].wait_for("serving initial configuration")

    def kill(self, *names):
        for name in names:
            self.processes[name].kill()

    def await_health(self, name):
        kind, *check = self.service(name)["healthcheck"]["test"]
        command = ["sh", "-c", *check] if kind == "CMD-SHELL" else check
        options = {"env": self._environment(name), "capture_output": True}
        eventually(lambda: subprocess.run(command, **options).returncode == 0)

    def _here(self, text):
        for there, here in self._places.items():
            text = text.replace(there, here)
        return text

    def _environment(self, name):
        given = self.service(name).get("environment", {})
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        found = {"PATH": path, "HOME": str(self.folder), "PYTHONUNBUFFERED": "1"}
        found["PYTHONPATH"] = str(ROOT)  # this checkout, whichever is installed
        found |= {key: self._here(str("" if text is None else text)) for key, text in given.items()}
        if name.startswith("web"):
            found |= {"ACESUP_HOST": HOSTS[int(name[-1])], "ACESUP_PORT": str(self.ports["web"])}
            share_static_files(data := self.folder / "data")
            found["ACESUP_DATA_DIR"] = str(data)
        elif name == "proxy":
            found |= {f"{each.upper()}_PORT": str(port) for each, port in self.ports.items()}
            found["WEB_RESOLVER"] = f"resolvers udp/127.0.0.1:{self._resolver}"
            found["MORE_OPTIONS"] = "default_bind 127.0.0.1"
        return found


class _Resolver(socket.socket):
    """Stands in for Docker's DNS, which gives the address of each of a service's containers."""

    def __init__(self, hosts):
        super().__init__(socket.AF_INET, socket.SOCK_DGRAM)
        self._hosts = hosts
        self.bind(("127.0.0.1", 0))
        threading.Thread(target=self._answer, daemon=True).start()

    def _answer(self):
        while self.fileno() >= 0:
            query, client = self.recvfrom(512)
            question = query[12 : query.index(0, 12) + 5]
            hosts = list(self._hosts) if question == b"\x03web\0\0\x01\0\x01" else []
            header = query[:2] + struct.pack("!5H", 0x8580, 1, len(hosts), 0, 0)
            record = struct.pack("!HHHIH", 0xC00C, 1, 1, 0, 4)
            answers = b"".join(record + socket.inet_aton(host) for host in hosts)
            self.sendto(header + question + answers, client)
