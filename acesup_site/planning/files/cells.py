"""The table in a file, however it was saved: CSV in any usual dialect, or XLSX."""

import csv
import difflib
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from acesup_site.terminal.decoding import UnreadableInputError, decoded_lines
from game.common.refusals import RefusedError

MOST_BYTES = 5 * 1024 * 1024
MOST_ROWS = 10_000
#: A workbook of MOST_ROWS rows unpacks to about a fifth of this.
MOST_UNPACKED_BYTES = 5 * MOST_BYTES
COLUMNS = ["date", "seed", "deck", "rules", "title", "unwinnable"]

_SYNONYMS = {"ruleset": "rules", "rule": "rules"}
_HEADER_WITHIN_ROWS = 50
_MOST_COLUMNS = 200
_LAST_ROW = 2**20  # of any spreadsheet
# A formula cell with no stored value. One whose value is an empty string has t="str".
_BARE_FORMULA = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')
_NO_VALUE = object()
_DELIMITERS = ",;\t|"


@dataclass
class Table:
    #: Each row's cells by column name, under the number that a spreadsheet shows for the row.
    rows: dict[int, dict[str, Any]]
    #: A warning for each column that was skipped.
    skipped: list[str]
    #: Says how the text was read, if it wasn't Unicode.
    encoding_notice: str = ""


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise RefusedError(f"The file is over {MOST_BYTES // 2**20} MB. Split it.")


def read_table(data: bytes, encoding: str | None = None) -> Table:
    check_size(len(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise RefusedError("That is an old or encrypted workbook. Save it as XLSX or CSV.")
    is_workbook = data.startswith(b"PK\x03\x04")
    table = _from_workbook(data) if is_workbook else _from_text(data, encoding)
    if table is None:
        raise RefusedError("The file needs a header row with “date”, and “seed” or “deck”.")
    return table


def _from_text(data: bytes, encoding: str | None) -> Table | None:
    notices: list[str] = []
    try:
        text = "".join(decoded_lines(io.BytesIO(data), data, encoding, notices.append))
    except UnreadableInputError as error:
        raise RefusedError(str(error)) from None
    if "\0" in text:
        raise RefusedError("The file is not text. Save it as CSV or XLSX.")
    text = text.lstrip("\ufeff").rstrip("\x1a")
    # Use the first delimiter that gives a header. Decks hold commas, so counting them misleads.
    for delimiter in _DELIMITERS:
        opening = csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=delimiter)
        if any(map(_header_in, islice(opening, _HEADER_WITHIN_ROWS))):
            table = _below_header(_csv_rows(text, delimiter))
            return table and replace(table, encoding_notice="".join(notices))
    return None


def _csv_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    number = 0
    try:
        # Without `strict`, a stray quote would swallow the following rows into one cell.
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            number += 1
            yield row
    except csv.Error:
        raise RefusedError(
            f"Row {number + 1} has a quote that isn't closed, text after a closing quote, "
            "or far too long a cell."
        ) from None


def _from_workbook(data: bytes) -> Table | None:
    import openpyxl  # here, or every process would take longer to start

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # The declared sizes can be trusted, since reading a part stops at its declared size.
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
                most = MOST_UNPACKED_BYTES // 2**20
                raise RefusedError(f"The workbook unpacks to over {most} MB. Save it as CSV.")
            parts = (archive.read(part) for part in archive.infolist() if "sheet" in part.filename)
            has_formulas = any(_BARE_FORMULA.search(part) for part in parts)
        with warnings.catch_warnings(action="ignore"):  # about styles and such that it skips
            book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            formulas: Any = has_formulas and openpyxl.load_workbook(
                io.BytesIO(data), read_only=True
            )
            tables = {}
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs state them wrongly
                rows = sheet.iter_rows(values_only=True)
                if formulas:
                    formulas[sheet.title].reset_dimensions()
                    rows = map(_marked, rows, formulas[sheet.title].iter_rows(values_only=True))
                if sheet.sheet_state == "visible" and (table := _below_header(rows)) is not None:
                    tables[sheet.title] = table
    except RefusedError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged part
        raise RefusedError("That is not an XLSX workbook, or it is damaged.") from None
    filled = [name for name, table in tables.items() if table.rows]
    if len(filled) > 1:
        raise RefusedError(f"Sheets “{filled[0]}” and “{filled[1]}” both hold days. Keep one.")
    return tables[filled[0]] if filled else next(iter(tables.values()), None)


def _marked(values: Sequence[Any], formulas: Sequence[Any]) -> tuple[Any, ...]:
    pairs = zip(values, formulas, strict=True)
    return tuple(_NO_VALUE if value is None and formula else value for value, formula in pairs)


def _below_header(rows: Iterable[Sequence[Any]]) -> Table | None:
    numbered = enumerate(rows, 1)
    headers = ((_header_in(row), row) for _, row in islice(numbered, _HEADER_WITHIN_ROWS))
    header, labels = next((found for found in headers if found[0]), (None, ()))
    if not header:
        return None
    if len(set(header.values())) < len(header):
        twice = next(name for name in COLUMNS if list(header.values()).count(name) > 1)
        raise RefusedError(f"The header has two “{twice}” columns.")

    table = Table({}, _skipped(labels, header))
    for number, row in numbered:
        if number > _LAST_ROW:
            raise RefusedError(f"The file goes on past row {_LAST_ROW:,}.")
        if not any(row):
            continue
        cells = {name: _tidy(row[at]) if at < len(row) else "" for at, name in header.items()}
        if (again := _header_in(row)) not in (None, header):
            raise RefusedError(f"Row {number} is another header, with other columns.")
        if again or all(cell == "" for cell in cells.values()):
            continue
        for name in (name for name, cell in cells.items() if cell is _NO_VALUE):
            raise RefusedError(
                f"Row {number}, column {name}: The formula has no value. "
                "Open the file in a spreadsheet, and save it."
            )
        # In a CSV, a comma in an unquoted title would otherwise cut it short unnoticed.
        if isinstance(row, list) and any(cell.strip() for cell in row[len(labels) :]):
            raise RefusedError(
                f"Row {number} has more cells than the header. "
                "Put quotes around any text that holds the separator."
            )
        if len(table.rows) == MOST_ROWS:
            raise RefusedError(f"The file has over {MOST_ROWS:,} rows. Split it.")
        table.rows[number] = cells
    return table


def _header_in(row: Sequence[Any]) -> dict[int, str] | None:
    """The place of each known column, if this row is the header."""
    words = (re.sub(r"[\W_]", "", str(cell)[:100]).lower() for cell in row[:_MOST_COLUMNS])
    names = (_SYNONYMS.get(word, word) for word in words)
    header = {at: name for at, name in enumerate(names) if name in COLUMNS}
    found = set(header.values())
    return header if "date" in found and found & {"seed", "deck"} else None


def _skipped(labels: Sequence[Any], header: dict[int, str]) -> list[str]:
    missing = [name for name in COLUMNS if name not in header.values()]
    found = []
    for at, cell in enumerate(labels[:_MOST_COLUMNS]):
        if at not in header and (label := " ".join(str(_tidy(cell))[:40].split())):
            meant = difflib.get_close_matches(label.lower(), missing, n=1, cutoff=0.7)
            hint = f" If it means “{meant[0]}”, correct its header." if meant else ""
            found.append(f"The column “{label}” is skipped.{hint}")
    return found


def _tidy(cell: Any) -> Any:
    return cell.strip() if isinstance(cell, str) else "" if cell is None else cell
