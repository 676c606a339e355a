"""Reading one row of an imported table. Nothing here is stored."""

import copy
import re
from collections.abc import Callable
from datetime import date, datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from acesup_site.planning.files.dates import Order, read_date
from acesup_site.planning.validators import check_year, one_line
from game.common.spreadsheets import from_text
from game.deals import calendar
from game.deals.changes import pinned_day
from game.deals.models import Day, DayStartedError
from game.deals.seeds import validate_seed
from game.engine import RULE_SETS, STANDARD, Deck, Rules, parse_deck, shuffle

_RULES = {name.replace("-", ""): rules for name, rules in RULE_SETS.items()}
_MANGLED = re.compile(r"\d(?:[.,]\d+)?[Ee]\+\d+|#N/A|#[A-Z/0]+[!?]|###+")
_YES, _NO = ("confirmed", "yes", "y", "true", "1", "x"), ("", "no", "n", "false", "0")


class _Cell(forms.Field):
    """Its value may be text, or a spreadsheet's own number or date."""

    def __init__(self, read: Callable[[Any], Any]) -> None:
        super().__init__(required=False)
        self._read = read

    def to_python(self, value: Any) -> Any:
        try:
            return self._read(value)
        except ValueError as error:
            raise ValidationError(str(error)) from None


class RowForm(forms.Form):
    """Only the columns that the file has are read, so a missing column changes nothing."""

    #: The day as the row would have it. It has a primary key only if it keeps its stored deal.
    day: Day

    def __init__(
        self, cells: dict[str, Any], order: Order, stored: dict[date, Day], secret: set[str]
    ) -> None:
        """``secret`` is the decks of the days that haven't closed."""
        super().__init__(cells)
        self._stored, self._secret = stored, secret
        readers: dict[str, Callable[[Any], Any]] = {
            "date": lambda cell: check_year(read_date(cell, order)),
            "seed": _seeds,
            "deck": lambda cell: parse_deck(str(cell)) if cell != "" else None,
            "rules": _rules,
            "title": lambda cell: one_line(_text(cell)),
            "unwinnable": _is_yes,
        }
        self.fields = {name: _Cell(readers[name]) for name in cells}
        # A fault may name a column that the file lacks.
        self.fields |= {name: forms.Field(required=False) for name in readers.keys() - cells.keys()}

    def clean(self) -> None:
        if self.errors:
            return
        given = {name: self.cleaned_data[name] for name in self.data}
        old = self._stored.get(given["date"])
        deal = _deal(given.get("seed", []), given.get("deck"))
        day = pinned_day(given["date"], deal, given.get("rules") or STANDARD)
        if old and (old.pinned or day.deck == old.deck) and "rules" not in given:
            day.rules = old.rules
        gave_way = old and day.deck == old.displaced_deck and not given.get("unwinnable")
        if old and (gave_way or (day.deck, day.rules) == (old.deck, old.rules)):
            day = copy.copy(old)
        elif old and old.started:
            column = "rules" if day.deck == old.deck else "seed" if day.seed else "deck"
            raise ValidationError({column: str(DayStartedError(old.date))})
        elif day.deck in self._secret and calendar.has_closed(day.date):
            cause = "That day is over, so this would publish the deck of one that isn't."
            raise ValidationError({"date": cause})
        day.title = given.get("title", old.title if old else "")
        day.may_be_unwinnable |= given.get("unwinnable", False)
        self.day = day


def _text(cell: Any) -> str:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15:
        return str(int(cell))
    if isinstance(cell, datetime):
        return cell.isoformat(" ").removesuffix(" 00:00:00")
    return from_text(str(cell))


def _seeds(cell: Any) -> list[str | None]:
    """The seeds that the cell may stand for, likeliest first. None is one that was mangled."""
    if not (text := _text(cell)):
        return []
    validate_seed(text)
    if whole := re.fullmatch(r"(-?\d+)[.,]0{1,2}", text):
        return [whole[1], text]
    is_intact = isinstance(cell, str) or (type(cell) in (int, float) and abs(cell) < 1e15)
    if not is_intact or _MANGLED.fullmatch(text):
        return [None, text]
    return [text]


def _deal(seeds: list[str | None], deck: Deck | None) -> str | Deck:
    def refuse(cause: str) -> ValidationError:
        return ValidationError({"seed": cause})

    if not seeds:
        if deck is None:
            raise refuse("The row needs a seed or a deck.")
        return deck
    for seed in seeds if deck else seeds[:1]:
        if seed is not None and deck in (None, shuffle(seed)):
            return seed
    if seeds[0] is None:
        raise refuse(
            f"A spreadsheet has turned the seed into “{seeds[1]}”. "
            "Format the column as text, and type it again."
        )
    raise refuse("This seed doesn't give the row's deck. Clear whichever of them is out of date.")


def _rules(cell: Any) -> Rules | None:
    name = re.sub(r"[\W_]", "", str(cell)).lower()
    if cell != "" and name not in _RULES:
        raise ValueError(f"“{str(cell)[:40]}” is not a rule set. Use {', '.join(RULE_SETS)}.")
    return _RULES.get(name)


def _is_yes(cell: Any) -> bool:
    if (word := _text(cell).lower()) not in _YES + _NO:
        raise ValueError(f"Write “{_YES[0]}” or leave it empty, not “{word[:40]}”.")
    return word in _YES
