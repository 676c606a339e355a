"""The level and rule set of the deals that are generated for each day of the week."""

from datetime import date

from django.db import connection

from game.bot import Level
from game.deals.models import Weekday
from game.engine import RULE_SETS, Rules

#: From Monday.
_LEVELS = (Level.EASY,) * 2 + (Level.MEDIUM,) * 3 + (Level.HARD,) * 2


def kind_for(when: date) -> tuple[Level, Rules]:
    step = Weekday.objects.filter(number=when.weekday()).first() or _default(when.weekday())
    return Level(step.level), RULE_SETS[step.rules]


def install(**_: object) -> None:
    """Create the seven rows for staff to edit, if migrations have got as far as their table."""
    if Weekday._meta.db_table in connection.introspection.table_names():
        Weekday.objects.bulk_create(map(_default, range(7)), ignore_conflicts=True)


def _default(number: int) -> Weekday:
    return Weekday(number=number, level=_LEVELS[number])
