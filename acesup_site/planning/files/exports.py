"""Days as a file that imports back unchanged, and in which no cell is a formula."""

import csv
import io
from collections.abc import Iterable
from typing import Any

from acesup_site.planning.files.cells import COLUMNS
from game.common.spreadsheets import as_text
from game.deals.models import Day

_WIDTHS = {"A": 12, "B": 36, "C": 40, "D": 12, "E": 36, "F": 12}


def rows_of(days: Iterable[Day]) -> list[list[Any]]:
    return [COLUMNS, *map(_row, days)]


def _row(day: Day) -> list[Any]:
    # A seed that wouldn't come back whole from a cell is left out. The deck stands for it.
    seed = day.seed if day.seed.isprintable() and day.seed == day.seed.strip() else ""
    return [day.date, seed, day.deck, day.rules, day.title, "confirmed" * day.may_be_unwinnable]


def as_csv(days: Iterable[Day]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(as_text, row) for row in rows_of(days))
    return text.getvalue()


def as_workbook(days: Iterable[Day]) -> bytes:
    import openpyxl  # here, or every process would take longer to start

    book, data = openpyxl.Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Deals", "A2"
    for row in rows_of(days):
        sheet.append([as_text(cell) for cell in row])
    for row_of_cells in sheet.iter_rows(min_col=2):
        for cell in row_of_cells:
            cell.data_type, cell.number_format = "s", "@"  # so that a seed like 007 stays text
    for column, width in _WIDTHS.items():
        sheet.column_dimensions[column].width = width
    book.save(data)
    return data.getvalue()
