"""`acesup backup`: the whole site as one file."""

import os
import sqlite3
import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from acesup_site.operations import backups
from game.common.refusals import RefusedError


class Command(BaseCommand):
    help = "Write all the site's data, with its secret key, to a ZIP file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a new file, or - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            if file == "-":
                backups.write(sys.stdout.buffer)
            else:
                self._write_new(Path(file))
                self.stdout.write(f"Wrote {file}. Keep it private: it holds future decks.")
        except OSError as error:
            raise CommandError(f"Can't write {file}: {error.strerror}.") from None
        except RefusedError as error:
            raise CommandError(f"Nothing was backed up. {error}") from None
        except (DatabaseError, sqlite3.Error) as error:
            raise CommandError(f"Can't read the site's data: {error}") from None

    def _write_new(self, path: Path) -> None:
        path.touch(mode=0o600, exist_ok=False)
        try:
            with path.open("wb") as target:
                backups.write(target)
                target.flush()
                os.fsync(target.fileno())
        except BaseException:
            path.unlink()  # half a backup is worse than none
            raise
