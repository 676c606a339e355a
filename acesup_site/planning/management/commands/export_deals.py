"""`acesup export_deals`: the calendar as a table."""

import sys
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from acesup_site.planning.files import exports
from acesup_site.terminal.database import migrate
from game.deals.models import Day


class Command(BaseCommand):
    help = "Write every day's date, seed, deck, rules and title. Future decks are among them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            metavar="FILE",
            help="ending in .csv or .xlsx (default: CSV, printed)",
        )
        for name, default in (("first", date.min), ("last", date.max)):
            parser.add_argument(
                f"--{name}", type=date.fromisoformat, default=default, metavar="YYYY-MM-DD"
            )

    def handle(self, *args: Any, file: str | None, first: date, last: date, **options: Any) -> None:
        if file is not None and not file.lower().endswith((".csv", ".xlsx")):
            raise CommandError(f"{file} must end in .csv or .xlsx.")
        migrate()
        days = Day.objects.filter(date__range=(first, last)).order_by("date")
        if not days:
            where = "in that range" if Day.objects.exists() else "yet"
            self.stderr.write(f"The calendar has no days {where}, so the export is empty.", str)
        if file is None:
            if hasattr(sys.stdout, "reconfigure"):
                sys.stdout.reconfigure(encoding="utf-8")
            self.stdout.write(exports.as_csv(days))
            return
        is_workbook = file.lower().endswith(".xlsx")
        data = (
            exports.as_workbook(days) if is_workbook else exports.as_csv(days).encode("utf-8-sig")
        )
        try:
            Path(file).touch(mode=0o600)
            Path(file).write_bytes(data)
        except OSError as error:
            raise CommandError(f"Can't write {file}: {error.strerror}.") from None
