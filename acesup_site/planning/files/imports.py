"""Working out what a file would change, and then changing all of it or none."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from django.db import IntegrityError, transaction

from acesup_site.planning import edits, snapshots
from acesup_site.planning.deal_warnings import Warnings, quick_best
from acesup_site.planning.files.cells import Table
from acesup_site.planning.files.dates import Order, order_of
from acesup_site.planning.files.row_form import RowForm
from game.common.refusals import RefusedError
from game.deals import calendar
from game.deals.models import Day, DayStartedError
from game.engine import WIN
from game.players.models import Player
from leaderboard.verification import sightings

_EFFECTS = ["new", "replaced", "edited", "unchanged"]


@dataclass
class Row:
    number: int
    day: Day
    old: Day | None
    warnings: list[str] = field(default_factory=list)
    effect: str = field(init=False)

    def __post_init__(self) -> None:
        if self.old is None or self.day.pk is None:
            self.effect = "replaced" if self.old else "new"
        else:
            self.effect = "unchanged" if _meaning(self.day) == _meaning(self.old) else "edited"

    @property
    def lost_title(self) -> str:
        return self.old.title if self.old and self.old.title != self.day.title else ""


def plan(table: Table, order: Order | None = None) -> list[Row]:
    """The rows and their effects. Without ``order``, the dates must show day or month first."""
    order = order or order_of({number: cells["date"] for number, cells in table.rows.items()})
    stored = {day.date: day for day in Day.objects.all()}
    secret = {day.deck for day in stored.values() if not calendar.has_closed(day.date)}
    rows: dict[date, Row] = {}
    faults = []
    for number, cells in table.rows.items():
        form = RowForm(cells, order, stored, secret)
        if not form.is_valid():
            faults += [
                f"Row {number}, column {name}: {form.errors[name][0]}" for name in form.errors
            ]
            continue
        day = form.day
        first = rows.setdefault(day.date, Row(number, day, stored.get(day.date)))
        if _meaning(first.day) != _meaning(day):
            faults.append(f"Row {number}, column date: Row {first.number} has {day} too.")
    if faults:
        raise RefusedError(faults)
    _add_warnings(list(rows.values()), stored)
    return list(rows.values())


def import_file(table: Table, order: Order | None = None) -> list[Row]:
    """Import with no preview, and in nobody's name."""
    for _ in range(3):
        rows = plan(table, order)
        with suppress(snapshots.OutOfDateError):
            store(None, rows, snapshot_of(rows))
            return rows
    raise RefusedError("The calendar keeps changing. Try again in a minute.")


def snapshot_of(rows: list[Row]) -> str:
    return snapshots.snapshot({row.day.date: row.old for row in rows})


def summary(rows: list[Row]) -> str:
    counts = Counter(row.effect for row in rows)
    return ", ".join(f"{counts[effect]:,} {effect}" for effect in _EFFECTS)


def record_sightings(by: Player, rows: list[Row]) -> None:
    """Record that ``by`` has seen the file's open decks. A displaced day's deck isn't in it."""
    days = (row.day for row in rows if not row.day.displaced_deck)
    sightings.record(by, [day for day in days if not calendar.has_closed(day.date)], logged=False)


@transaction.atomic
def store(by: Player | None, rows: list[Row], seen: str) -> None:
    """Store all the rows, unless one would change a day that isn't as in the snapshot ``seen``."""
    snapshots.check_unchanged(seen, (row.day.date for row in rows if row.effect != "unchanged"))
    try:
        edits.pin(by, [row.day for row in rows if row.day.pk is None], "Imported from a file.")
    except (IntegrityError, DayStartedError):
        raise snapshots.OutOfDateError(["A day was generated or begun just then."]) from None
    edited = [row.day for row in rows if row.effect == "edited"]
    edits.edit(by, edited, "Imported a title or a confirmation from a file.")


def _add_warnings(rows: list[Row], stored: dict[date, Day]) -> None:
    dealt = [row for row in rows if row.day.pk is None]
    warnings = Warnings(((when, day.deck) for when, day in stored.items()), (r.day for r in dealt))
    today, first = calendar.today(), min(stored, default=date.min)
    for row in dealt:
        row.warnings = warnings.about(row.day)
        if row.day.date < min(first, today):
            row.warnings.append(
                f"It is before the first day, {first}, so every day's number changes."
            )
        elif row.day.date < today:
            lost = ", where players lose their scores for it" * (row.old is not None)
            row.warnings.append(f"That day is over, so this changes the archive{lost}.")
        elif row.day.date == today and (best := quick_best(row.day) or WIN) > WIN:
            row.warnings.append(f"Today's deal can't be won: the best is {best} cards left.")
        if row.old and row.old.pinned:
            row.warnings.append("It replaces a pinned deal.")
    for row in rows:
        if row.day.displaced_deck:
            row.warnings.append("An unwinnable deal that nobody confirmed gave way on that day.")


def _meaning(day: Day) -> tuple[object, ...]:
    return day.deck, day.rules, day.title, day.may_be_unwinnable
