"""`acesup serve`: the whole site in one process."""

import argparse
import gc
import os
import shlex
import sys
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError, connections

from acesup_site._embedded import addresses
from acesup_site._embedded.worker import background_tasks
from game import solver
from game.play.protocol import LARGEST_FRAME_BYTES, LARGEST_SENT_BYTES
from game.players.models import Player


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the game until Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="the address to listen on; 0.0.0.0 lets other devices in (default: %(default)s)",
        )
        parser.add_argument(
            "--port", type=_port, default=8000, help="0 takes any free one (default: %(default)s)"
        )
        parser.add_argument(
            "--no-worker",
            action="store_true",
            help="leave tasks to Celery processes that you run yourself; needs REDIS_URL",
        )

    def handle(self, *args: Any, host: str, port: int, no_worker: bool, **options: Any) -> None:
        if no_worker and not settings.REDIS_URL:
            raise CommandError("--no-worker needs REDIS_URL, or no result would ever be verified.")
        try:
            address = addresses.claim(host, port)
        except addresses.CannotListenError as error:
            raise CommandError(error) from None
        if not addresses.is_everywhere(address):
            settings.ALLOWED_HOSTS += [addresses.url_host(host), addresses.url_host(address)]
        elif settings.SENDS_MAIL:
            # With any name allowed, a stranger could choose the host of a mailed reset link.
            settings.ALLOWED_HOSTS += addresses.network_addresses()
        elif not settings.CHOSEN_HOSTS:
            # Other devices may know this machine by any of its addresses or names.
            settings.ALLOWED_HOSTS = ["*"]

        try:
            call_command("migrate", interactive=False, verbosity=0)
            has_admin = Player.objects.filter(is_superuser=True).exists()
        except DatabaseError as error:
            raise CommandError(f"Can't use the database: {error}") from None
        connections.close_all()

        with nullcontext() if no_worker else background_tasks():
            self._serve(address, port, has_admin)
            self.stdout.write("Stopped.")

    def _serve(self, address: str, port: int, has_admin: bool) -> None:
        # Importing Daphne installs its event loop, which `acesup help serve` has no use for.
        from daphne.endpoints import build_endpoint_description_strings
        from daphne.server import Server, reactor

        from acesup_site._embedded.writing import write_eagerly
        from acesup_site.asgi import application

        write_eagerly(reactor)
        server = Server(
            application,
            endpoints=[
                f"{endpoint}:backlog=1024"
                for endpoint in build_endpoint_description_strings(host=address, port=port)
            ],
            websocket_max_message_size=LARGEST_SENT_BYTES,
            websocket_max_frame_size=LARGEST_FRAME_BYTES,
        )
        # By then Ctrl-C is handled and connections are accepted.
        reactor.callLater(
            0, lambda: self._announce(address, server.listening_addresses[0][1], has_admin)
        )
        # A full collection stops every game. Make it rare, and leave out what lasts anyway.
        gc.collect()
        gc.freeze()
        gc.set_threshold(20_000, 10, 10)
        server.run()
        if not server.listening_addresses:
            raise CommandError(f"Couldn't listen on port {port}.")

    def _announce(self, address: str, port: int, has_admin: bool) -> None:
        everywhere = addresses.is_everywhere(address)
        local = ("::1" if ":" in address else "127.0.0.1") if everywhere else address
        url = f"http://{addresses.url_host(local)}:{port}/"
        lines = [f"Aces Up is ready at {url}"]
        if everywhere:
            lines += [
                f"On your network: http://{each}:{port}/" for each in addresses.network_addresses()
            ]
        else:
            lines.append("To play from a phone on the same network, add --host 0.0.0.0")
        lines += ["", f"Data: {settings.DATA_DIR}", f"Admin: {url}admin/"]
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
