"""`acesup import_deals`: days from a CSV or XLSX file, all or none."""

import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from acesup_site.planning.files import imports
from acesup_site.planning.files.cells import MOST_BYTES, Table, read_table
from acesup_site.planning.files.dates import Order
from acesup_site.terminal.arguments import add_encoding
from acesup_site.terminal.database import migrate
from acesup_site.terminal.text_input import ENCODING_ADVICE
from game.common.refusals import RefusedError

_MOST_SHOWN = 50


class Command(BaseCommand):
    help = "Import days from a table with the columns date, seed or deck, rules and title."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="CSV or XLSX; - is standard input")
        parser.add_argument(
            "--dry-run", action="store_true", help="say what would change, and change nothing"
        )
        parser.add_argument(
            "--date-order",
            choices=list(map(str, Order)),
            help="how to read dates like 03/04/2031, if the file doesn't show it",
        )
        add_encoding(parser)

    def handle(
        self, *args: Any, file: str, dry_run: bool, date_order: str | None, **options: Any
    ) -> None:
        try:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
                data = source.read(MOST_BYTES + 1)
        except OSError as error:
            raise CommandError(f"Can't read {file}: {error.strerror}.") from None
        migrate()
        order = Order(date_order) if date_order else None
        try:
            table = read_table(data, options["encoding"])
            self._warn_about(table)
            rows = imports.plan(table, order) if dry_run else imports.import_file(table, order)
        except RefusedError as error:
            raise CommandError(
                "\n".join(["Nothing was imported.", *_some(error.reasons)])
            ) from None

        warnings = [f"Warning, row {row.number}: {each}" for row in rows for each in row.warnings]
        for line in _some(warnings):
            self.stderr.write(line, str)
        for row in rows if dry_run else []:
            day, was = row.day, f"(was “{row.lost_title}”)" if row.lost_title else ""
            title = f"{day.title} {was}".strip()
            self.stdout.write(f"{day}  {row.effect:9}  {day.rules:10}  {title}".rstrip())
        self.stdout.write(f"{'Would import' if dry_run else 'Imported'}: {imports.summary(rows)}.")

    def _warn_about(self, table: Table) -> None:
        if table.encoding_notice:
            self.stderr.write(f"{table.encoding_notice} {ENCODING_ADVICE}", str)
        for line in _some([f"Warning: {each}" for each in table.skipped]):
            self.stderr.write(line, str)


def _some(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_SHOWN
    return lines[:_MOST_SHOWN] + [f"And {more:,} more."] * (more > 0)
