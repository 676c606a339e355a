"""Checks of a date, a title and a notice, for forms and imported files alike."""

import unicodedata
from datetime import date

from django.core.exceptions import ValidationError

from game.deals import calendar
from game.deals.models import LONGEST_TITLE

FIRST_YEAR, LAST_YEAR = 2000, 2199


def check_year(when: date) -> date:
    if not FIRST_YEAR <= when.year <= LAST_YEAR:
        raise ValidationError(f"{when} is not in the years {FIRST_YEAR} to {LAST_YEAR}.")
    return when


def check_to_come(when: date) -> None:
    if when < calendar.today():
        raise ValidationError("That day is over. Choose today or later.")
    check_year(when)


def check_has_come(when: date) -> None:
    if when > calendar.today():
        raise ValidationError("That day is still to come. Choose today or earlier.")


def one_line(text: str, longest: int = LONGEST_TITLE) -> str:
    text = " ".join(text.split())
    if len(text) > longest:
        raise ValidationError(f"It may have at most {longest} characters, not {len(text)}.")
    if any(unicodedata.category(each) in ("Cc", "Cs") or each in "\ufffe\uffff" for each in text):
        raise ValidationError("It holds a character that isn't text.")
    return text
