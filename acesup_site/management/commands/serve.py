"""`acesup serve`: the whole site in one process."""

import argparse
import os
import shlex
import sys
from contextlib import nullcontext
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection, connections

from acesup_site.server import addresses
from acesup_site.server.worker import background_tasks
from acesup_site.terminal.database import migrate
from game import solver
from game.common.links import site_path
from game.players.models import Player


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the game until Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default=os.environ.get("ACESUP_HOST") or "127.0.0.1",
            help="the address to listen on; 0.0.0.0 lets other devices in (default: %(default)s)",
        )
        parser.add_argument(
            "--port",
            type=_port,
            default=os.environ.get("ACESUP_PORT") or "8000",
            help="0 takes any free one (default: %(default)s)",
        )
        parser.add_argument(
            "--no-worker",
            action="store_true",
            help="leave tasks to Celery processes that you run yourself; needs REDIS_URL",
        )

    def handle(self, *args: Any, host: str, port: int, no_worker: bool, **options: Any) -> None:
        if no_worker and not settings.REDIS_URL:
            raise CommandError("--no-worker needs REDIS_URL, or no result would ever be verified.")
        address = addresses.claim(host, port)
        if not addresses.is_everywhere(address):
            settings.ALLOWED_HOSTS += [addresses.url_host(host), addresses.url_host(address)]
        elif settings.SENDS_MAIL:
            # With any name allowed, a stranger could choose the host of a mailed reset link.
            if settings.ALLAUTH_TRUSTED_PROXY_COUNT and not settings.CHOSEN_HOSTS:
                raise CommandError(
                    "Behind a proxy, ACESUP_EMAIL_URL needs ACESUP_DOMAIN or ACESUP_ALLOWED_HOSTS."
                )
            settings.ALLOWED_HOSTS += addresses.network_addresses()
        elif not settings.CHOSEN_HOSTS:
            # Other devices may know this machine by any of its addresses or names.
            settings.ALLOWED_HOSTS = ["*"]

        try:
            migrate()
            has_admin = Player.objects.filter(is_superuser=True).exists()
        except DatabaseError as error:
            raise CommandError(f"Can't use the database: {error}") from None
        connections.close_all()

        with nullcontext() if no_worker else background_tasks():
            self._serve(address, port, has_admin)
            self.stdout.write("Stopped.")

    def _serve(self, address: str, port: int, has_admin: bool) -> None:
        # Importing Daphne installs its event loop, which `acesup help serve` has no use for.
        from acesup_site.asgi import application
        from acesup_site.server.running import run

        ready = partial(self._announce, address, has_admin=has_admin)
        if not run(application, address, port, ready):
            raise CommandError(f"Couldn't listen on port {port}.")

    def _announce(self, address: str, port: int, has_admin: bool) -> None:
        everywhere = addresses.is_everywhere(address)
        local = ("::1" if ":" in address else "127.0.0.1") if everywhere else address
        home = site_path("/")
        url = f"http://{addresses.url_host(local)}:{port}{home}"
        lines = [f"Aces Up is ready at {url}"]
        if settings.DOMAIN:
            url = f"https://{settings.DOMAIN}{home}"
            lines.append(f"Through your proxy: {url}")
        elif everywhere:
            lines += [
                f"On your network: http://{each}:{port}{home}"
                for each in addresses.network_addresses()
            ]
        else:
            lines.append("To play from a phone on the same network, add --host 0.0.0.0")
        data = settings.DATA_DIR if connection.vendor == "sqlite" else "in PostgreSQL"
        lines += ["", f"Data: {data}", f"Admin: {url}admin/"]
        if not has_admin:
            lines += ["There is no admin account yet. To make one, run:", f"  {_admin_command()}"]
        if not solver.COMPILED:
            lines += ["", solver.INTERPRETED_NOTICE]
        self.stdout.write("\n".join([*lines, "", "Press Ctrl-C to stop."]))
        self.stdout.flush()


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _admin_command() -> str:
    program = [sys.executable, sys.argv[0]] if sys.argv[0].endswith(".py") else [sys.argv[0]]
    command = shlex.join([*program, "createsuperuser"])
    if os.environ.get("ACESUP_DATA_DIR"):
        return f"ACESUP_DATA_DIR={shlex.quote(str(settings.DATA_DIR))} {command}"
    return command
