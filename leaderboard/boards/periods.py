"""The stretches of days that have standings: a week from Monday, a month, and all time."""

import re
from calendar import Calendar
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from django.http import Http404
from django.utils.translation import gettext as _

Kind = Literal["week", "month", "all"]
KINDS: tuple[Kind, ...] = ("week", "month", "all")


@dataclass(frozen=True)
class Period:
    kind: Kind
    first: date

    @classmethod
    def holding(cls, day: date, kind: Kind) -> "Period":
        if kind == "week":
            return cls(kind, day - timedelta(days=day.weekday()))
        return cls(kind, day.replace(day=1) if kind == "month" else date.min)

    @classmethod
    def parse(cls, key: str) -> "Period":
        """The reverse of ``key``. It raises ``ValueError``."""
        if re.fullmatch("[1-8][0-9]{3}-W[0-9]{2}", key):
            return cls("week", date.fromisoformat(f"{key}-1"))
        if re.fullmatch("[1-8][0-9]{3}-[0-9]{2}", key):
            return cls("month", date.fromisoformat(f"{key}-01"))
        if key == "all":
            return cls("all", date.min)
        raise ValueError(key)

    @classmethod
    def parse_month(cls, key: str, today: date) -> "Period":
        """An empty ``key`` is this month. Anything but a month is a 404."""
        with suppress(ValueError):
            if (month := cls.parse(key or f"{today:%Y-%m}")).kind == "month":
                return month
        example = f"{today:%Y-%m}"
        raise Http404(_("That is not a month. Write it like %(month)s.") % {"month": example})

    @property
    def key(self) -> str:
        """Like "2031-W20", "2031-05" or "all"."""
        year, week, _ = self.first.isocalendar()
        keys = {"week": f"{year}-W{week:02}", "month": self.first.isoformat()[:7]}
        return keys.get(self.kind, "all")

    @property
    def last(self) -> date:
        if self.kind == "month":
            return (self.first + timedelta(days=31)).replace(day=1) - timedelta(days=1)
        return self.first + timedelta(days=6) if self.kind == "week" else date.max

    def weeks(self) -> list[list[date]]:
        """A month's dates in rows from Monday, filled out with those of the months beside it."""
        return Calendar().monthdatescalendar(self.first.year, self.first.month)

    def earlier(self, back_to: date) -> "Period | None":
        if self.first <= back_to:
            return None
        return Period.holding(self.first - timedelta(days=1), self.kind)

    def later(self, up_to: date) -> "Period | None":
        if self.last >= up_to:
            return None
        return Period.holding(self.last + timedelta(days=1), self.kind)
