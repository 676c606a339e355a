"""SQL for the busiest paths, where the ORM would cost more than the query."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import connection, models
from django.utils import timezone

_Model = TypeVar("_Model", bound=models.Model)


def insert(
    model: type[models.Model], fields: tuple[str, ...], rows: Sequence[Any], then: str = ""
) -> None:
    """Insert any number of rows with one statement. ``then`` is SQL to append, like ON CONFLICT."""
    if rows:
        with connection.cursor() as cursor:
            cursor.execute(f"{_statement(model, fields)} WHERE true {then}", [json.dumps(rows)])


@cache
def _statement(model: type[models.Model], names: tuple[str, ...]) -> str:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    kinds = {field.column: field.db_type(connection) for field in fields}
    return f"INSERT INTO {model._meta.db_table} ({', '.join(kinds)}) {json_rows(**kinds)}"


def json_rows(**kinds: str) -> str:
    """A query of the rows in one value, a JSON list of lists. ``kinds`` has each column's type."""
    if connection.vendor == "postgresql":
        values = [f"(value->>{at})::{kind}" for at, kind in enumerate(kinds.values())]
        source = "json_array_elements(%s::json)"
    else:
        values = [f"json_extract(value, '$[{at}]')" for at in range(len(kinds))]
        source = "json_each(%s)"
    named = (f'{value} AS "{name}"' for value, name in zip(values, kinds, strict=True))
    return f"SELECT {', '.join(named)} FROM {source}"


def update(model: type[models.Model], by: str, fields: Sequence[str], rows: Sequence[Any]) -> None:
    """Each row is a value of the field ``by``, and then the new values of ``fields``.

    They are updated in order of ``by``, so that two writers can't deadlock.
    """
    if not rows:
        return
    named: list[Any] = [model._meta.get_field(name) for name in (by, *fields)]
    key, *settings = (f"{connection.ops.quote_name(field.column)} = %s" for field in named)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {model._meta.db_table} SET {', '.join(settings)} WHERE {key}",
            [(*row[1:], row[0]) for row in sorted(rows, key=lambda row: row[0])],
        )


def select(statement: str, *values: object) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values or None)  # type: ignore[arg-type]
        return list(cursor.fetchall())


def json_list(kind: str) -> str:
    """A subquery of the items in one value, a JSON list, as the SQL type ``kind``."""
    is_postgresql = connection.vendor == "postgresql"
    items = "json_array_elements_text(%s::json)" if is_postgresql else "json_each(%s)"
    return f"SELECT CAST(value AS {kind}) FROM {items}"


def find(model: type[_Model], **wanted: object) -> _Model | None:
    """The one row whose fields equal ``wanted``, if there is one. None of them may be None."""
    fields: list[Any] = [model._meta.get_field(name) for name in wanted]
    where = " AND ".join(f"{field.column} = %s" for field in fields)
    values = [
        field.get_db_prep_value(value, connection)
        for field, value in zip(fields, wanted.values(), strict=True)
    ]
    rows = model._default_manager.raw(f"SELECT * FROM {model._meta.db_table} WHERE {where}", values)
    return next(iter(rows), None)


def now_as_text() -> str:
    """This moment, as a value for a statement."""
    return str(connection.ops.adapt_datetimefield_value(timezone.now()))
