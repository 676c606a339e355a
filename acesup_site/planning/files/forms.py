"""A row of the table, as django-import-export reads and writes it. Nothing here is stored."""

import copy
import re
from collections.abc import Callable
from datetime import date, datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from import_export import fields, instance_loaders, resources, widgets

from acesup_site.planning.files.cells import COLUMNS
from acesup_site.planning.files.dates import Order, read_date
from acesup_site.planning.validators import check_year, one_line
from game.common.spreadsheets import from_text
from game.deals import calendar
from game.deals.changes import pinned_day
from game.deals.models import Day, DayStartedError
from game.deals.seeds import validate_seed
from game.engine import RULE_SETS, STANDARD, Deck, NotationError, Rules, parse_deck, shuffle

_RULES = {name.replace("-", ""): rules for name, rules in RULE_SETS.items()}
_MANGLED = re.compile(r"\d(?:[.,]\d+)?[Ee]\+\d+|#N/A|#[A-Z/0]+[!?]|###+")
_YES, _NO = ("confirmed", "yes", "y", "true", "1", "x"), ("", "no", "n", "false", "0")


class _Cell(widgets.Widget):
    def __init__(self, read: Callable[[Any], Any]) -> None:
        super().__init__(coerce_to_string=False)
        self._read = read

    def clean(self, value: Any, row: Any = None, **kwargs: Any) -> Any:
        try:
            return self._read(value)
        except ValidationError as error:
            raise ValueError(" ".join(error.messages)) from None
        except NotationError as error:
            raise ValueError(str(error)) from None


class DayResource(resources.Resource):
    """After ``import_data``, each row's result holds the day as the row would have it."""

    class Meta:
        import_id_fields = ["date"]
        instance_loader_class = instance_loaders.BaseInstanceLoader  # `stored` does its work
        export_order = COLUMNS
        use_transactions = False  # on SQLite, one would stop all play while a long file is read
        store_instance = skip_diff = True

    def __init__(self, order: Order = Order.DAY_FIRST) -> None:
        super().__init__()
        readers: dict[str, Callable[[Any], Any]] = {
            "date": lambda cell: check_year(read_date(cell, order)),
            "seed": _seeds,
            "deck": lambda cell: parse_deck(str(cell)) if cell != "" else None,
            "rules": _rules,
            "title": lambda cell: one_line(_text(cell)),
            "unwinnable": _is_yes,
        }
        self.fields = {
            name: fields.Field(name, name, _Cell(read)) for name, read in readers.items()
        }
        self.stored: dict[date, Day] = {}
        self._secret: set[str] = set()

    def before_import(self, dataset: Any, **kwargs: Any) -> None:
        self.stored = {day.date: day for day in Day.objects.all()}
        self._secret = {d.deck for d in self.stored.values() if not calendar.has_closed(d.date)}

    def get_or_init_instance(self, instance_loader: Any, row: Any) -> tuple[Day, bool]:
        """A day that isn't to be dealt anew is a copy of the stored one, with its key."""
        given, faults = {}, {}
        for name in row:
            try:
                given[name] = self.fields[name].clean(row)
            except ValueError as error:
                faults[name] = str(error)
        if faults:
            raise ValidationError(faults)

        old = self.stored.get(given["date"])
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
        return day, old is None

    def import_instance(self, *args: Any, **kwargs: Any) -> None:
        """The cells depend on each other, so they were all read above."""

    def save_instance(self, *args: Any, **kwargs: Any) -> None:
        """``importing`` stores all the rows together."""

    def dehydrate_date(self, day: Day) -> date:
        return day.date

    def dehydrate_seed(self, day: Day) -> str:
        """One that wouldn't come through a cell whole is left to its deck."""
        return day.seed if day.seed.isprintable() and day.seed == day.seed.strip() else ""

    def dehydrate_unwinnable(self, day: Day) -> str:
        return _YES[0] if day.may_be_unwinnable else ""


def _text(cell: Any) -> str:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15:
        return str(int(cell))
    if isinstance(cell, datetime):
        return cell.isoformat(" ").removesuffix(" 00:00:00")
    return from_text(str(cell))


def _seeds(cell: Any) -> list[str | None]:
    """What the cell may stand for, the likeliest first. None is a seed that has been lost."""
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


class ImportForm(forms.Form):
    file = forms.FileField(
        required=False, widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"})
    )
    #: The file of the last preview, so that it needn't be chosen again.
    upload = forms.UUIDField(required=False, widget=forms.HiddenInput)
    order = forms.TypedChoiceField(
        label="Date order",
        required=False,
        choices={"": "As the file shows", **{each.value: each.capitalize() for each in Order}},
        coerce=Order,
        empty_value=None,
    )


class ExportForm(forms.Form):
    days = forms.ChoiceField(
        choices={"closed": "Closed days", "all": "All days", "ahead": "Today and later"}
    )
    format = forms.ChoiceField(choices={"csv": "CSV", "xlsx": "XLSX"})
