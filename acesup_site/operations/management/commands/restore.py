"""`acesup restore`: a backup's data, or an embedded site's, into this site's database."""

import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from acesup_site.operations import backups
from acesup_site.terminal.database import migrate
from game.common.refusals import RefusedError
from game.deals.models import Day
from game.players.models import Player


class Command(BaseCommand):
    help = "Replace the site's data with a backup's. Stop its servers and workers first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "source", metavar="SOURCE", help="a backup, a data folder, or - for standard input"
        )
        parser.add_argument(
            "--replace", action="store_true", help="even if this site has players or pinned days"
        )

    def handle(self, *args: Any, source: str, replace: bool, **options: Any) -> None:
        try:
            migrate()
            people = Player.objects.exclude(username__endswith="@bots")
            if not replace and (people.exists() or Day.objects.filter(pinned=True).exists()):
                raise CommandError("This site is in use. To discard its data, add --replace.")
            rows, unread = backups.restore(sys.stdin.buffer if source == "-" else Path(source))
        except OSError as error:
            raise CommandError(f"Can't read {source}: {error.strerror}.") from None
        except (RefusedError, DatabaseError) as error:
            raise CommandError(f"Nothing was restored from {source}. {error}") from None
        self.stdout.write(f"Restored {rows:,} rows.")
        if unread:
            self.stderr.write(
                f"{unread:,} sessions are empty or signed with another key, and so signed out. "
                "To keep them, run `acesup backup` with the old site's settings, and restore that."
            )
