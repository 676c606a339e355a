"""CSV files that are safe to open in a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header

# A spreadsheet that separates with semicolons starts a new cell at one, even inside quotes.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
_FORMULA_AHEAD = r"""(?=[\s"']*+[=+\-@])"""


def as_text(cell: object) -> object:
    """The cell, with an apostrophe wherever a spreadsheet would see the start of a formula."""
    return re.sub(_CELL_START + _FORMULA_AHEAD, "'", cell) if isinstance(cell, str) else cell


def from_text(cell: str) -> str:
    """The reverse of ``as_text``."""
    return re.sub(f"{_CELL_START}'{_FORMULA_AHEAD}", "", cell)


def csv_download(name: str, rows: Iterable[Sequence[object]]) -> HttpResponse:
    response = HttpResponse("\ufeff", "text/csv; charset=utf-8")  # the mark tells Excel it is UTF-8
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    csv.writer(response).writerows(map(as_text, row) for row in rows)
    return response
