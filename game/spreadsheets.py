"""Tables for people to open in a spreadsheet. Private to the server."""

import csv
import re
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header

# Where the list separator is a semicolon, a spreadsheet starts a new cell at one, quoted or not.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@])""")


def as_text(cell: object) -> object:
    """The cell, such that no spreadsheet will take it for a formula."""
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell


def csv_download(name: str, rows: Iterable[Sequence[object]]) -> HttpResponse:
    response = HttpResponse("\ufeff", "text/csv; charset=utf-8")  # the mark tells Excel it is UTF-8
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    csv.writer(response).writerows(map(as_text, row) for row in rows)
    return response
