"""Reading a file's dates. Whether day or month comes first is settled for the file as a whole."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from typing import Any

from dateutil import parser

from game.common.refusals import RefusedError
from game.deals import calendar

_TIME = r"(?:,?[ T]+\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[AaPp][Mm])? ?(?:Z|UTC|[+-][\d:]{2,5})?)?"
_WEEKDAY = r"(?:(?i:mon|tue|wed|thu|fri|sat|sun)\w*\.?,? )?"
_SHORT_YEAR = re.compile(r"(\d\d)([-/. ])(?:\d\d?|[A-Za-z]+)\2(\d\d)")
_YEAR_FIRST = re.compile(rf"{_WEEKDAY}(\d{{4}})\D{{1,2}}(\d\d?)\D{{1,2}}(\d\d?)[.日]?{_TIME}")
_YEAR_LAST = re.compile(rf"{_WEEKDAY}(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{{4}}|\d\d)\.?{_TIME}")
# Spreadsheets count days from here. The range is the years 2000 to 2173.
_EPOCH, _SERIALS = date(1899, 12, 30), range(36526, 100_000)


class Order(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


def order_of(cells: Mapping[int, Any]) -> Order:
    """Whether day or month comes first, as the dates in ``cells`` (by row number) show."""
    shown: dict[Order | None, str] = {}
    for number, cell in cells.items():
        if found := _YEAR_LAST.fullmatch(_text(cell)):
            first, second = int(found[1]), int(found[3])
            if first != second and min(first, second) <= 12:
                order = Order.DAY_FIRST if first > 12 else None
                order = Order.MONTH_FIRST if second > 12 else order
                shown.setdefault(order, f"{cell} (row {number})")
    orders = [order for order in Order if order in shown]
    if len(orders) == 2:
        raise RefusedError(
            f"In the date column, {shown[orders[0]]} has the day first, "
            f"but {shown[orders[1]]} has the month first."
        )
    if shown and not orders:
        raise RefusedError(
            f"The date column is ambiguous: {shown[None]} may have the day or the month first, "
            "and no other row tells which. Choose the date order, or write dates like 2031-05-14."
        )
    return orders[0] if orders else Order.DAY_FIRST


def read_date(cell: Any, order: Order) -> date:
    """Raises ``ValueError``, with the cause, if the cell is not a whole date."""
    if isinstance(cell, date):
        return cell.date() if isinstance(cell, datetime) else cell
    if not (text := _text(cell)):
        raise ValueError("It is empty.")
    if (
        (found := _SHORT_YEAR.match(text))
        and not text[found.end() :][:1].isdigit()
        and _may_start_with_year(found)
    ):
        raise ValueError(f"“{text}” may have the year first or last. Write it with four digits.")
    try:
        return _parse(text, order)
    except (ValueError, OverflowError):
        raise ValueError(
            f"“{text[:40]}” is not a date. Write a whole one, like 2031-05-14."
        ) from None


def _parse(text: str, order: Order) -> date:
    if found := _YEAR_FIRST.fullmatch(text) or re.fullmatch(r"(\d{4})(\d\d)(\d\d)(?:\.0)?", text):
        return date(*map(int, found.groups()))
    if found := _YEAR_LAST.fullmatch(text):
        day, month = (found[1], found[3]) if order is Order.DAY_FIRST else (found[3], found[1])
        return date(int(found[4].rjust(4, "_").replace("__", "20")), int(month), int(day))
    if (found := re.fullmatch(r"(\d{5})(?:[.,]\d+)?", text)) and int(found[1]) in _SERIALS:
        return _EPOCH + timedelta(days=int(found[1]))
    # What remains has its month in words. Two defaults reveal any part that is missing.
    defaults = datetime(2001, 1, 1, tzinfo=UTC), datetime(2002, 3, 3, tzinfo=UTC)
    one, other = (
        parser.parse(text[:60], default=each, ignoretz=True, dayfirst=True).date()
        for each in defaults
    )
    if one != other or not any(parser.parserinfo().month(w) for w in re.findall("[A-Za-z]+", text)):
        raise ValueError(text)
    return one


def _may_start_with_year(found: re.Match[str]) -> bool:
    """Whether the first number could be the year, as in 31-05-14."""
    year = calendar.today().year % 100
    first, last = (year - 1 <= int(part) <= year + 10 for part in (found[1], found[3]))
    return first and (not last or (found[2] == "-" and not re.search("[A-Za-z]", found[0])))


def _text(cell: Any) -> str:
    return " ".join(str(cell).lstrip("'").split())
