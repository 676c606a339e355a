"""`acesup make_secrets`: what docker-compose.yml needs before anything else can start."""

from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, CommandParser

from acesup_site import data_folder
from acesup_site.terminal.commands import StandaloneCommand


class Command(StandaloneCommand):
    help = "Generate secret_key, database_password and metrics_token in a folder that lacks them."
    needs_speed = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", metavar="FOLDER", type=Path)

    def run(self, options: dict[str, Any]) -> None:
        try:
            for name in ("secret_key", "database_password", "metrics_token"):
                data_folder.ensure_secret(options["folder"], name)
        except ImproperlyConfigured as error:
            raise CommandError(error) from None
