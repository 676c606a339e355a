"""Copying every table between the site's database and a SQLite file."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import connections, models, transaction
from django.db.migrations.loader import MigrationLoader

from acesup_site.data_folder import ensure_database_file
from game.common.refusals import RefusedError

FILE = "file"
_BATCH = 5000


@contextmanager
def migrating_folder(folder: Path) -> Iterator[None]:
    """Bring a data folder's database up to date, and make it available under the alias ``FILE``."""
    inherited = {name: value for name, value in os.environ.items() if "DATABASE_" not in name}
    # A separate process, because migrations and their signals use the default database.
    migrating = subprocess.run(
        [sys.executable, "-m", "django", "migrate", "--settings=acesup_site.settings", "-v0"],
        env={**inherited, "ACESUP_DATA_DIR": str(folder), "PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        text=True,
    )
    if migrating.returncode:
        reason = migrating.stderr.splitlines()[-1]
        raise RefusedError(
            f"A copy of the database in the temporary folder, {folder.parent}, "
            f"can't be brought up to date: {reason}"
        )
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": ensure_database_file(folder)}
    (settings,) = connections.configure_settings({"default": sqlite}).values()
    connections.settings[FILE] = settings
    try:
        loader = MigrationLoader(connections[FILE])
        if set(loader.applied_migrations) - set(loader.disk_migrations):
            raise RefusedError("It comes from a later version of Aces Up. Upgrade this one first.")
        yield
    finally:
        connections[FILE].close()
        del connections[FILE], connections.settings[FILE]


def copy_all(source: str, target: str) -> int:
    """Replace all of ``target`` in one transaction. Returns the number of rows."""
    writing, style = connections[target], no_style()
    tables = [each for each in apps.get_models(include_auto_created=True) if not each._meta.proxy]
    with transaction.atomic(using=source), transaction.atomic(using=target):
        if connections[source].vendor == "postgresql":
            _run(source, ["SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"])  # one snapshot
        _run(target, writing.ops.sql_flush(style, [each._meta.db_table for each in tables]))
        rows = sum(_copy_table(table, source, target) for table in tables)
        _run(target, writing.ops.sequence_reset_sql(style, tables))
    return rows


def _copy_table(table: type[models.Model], source: str, target: str) -> int:
    """Copy with SQL, since saving models would send signals and reset timestamps."""
    writing: Any = connections[target]
    fields, quote = table._meta.concrete_fields, writing.ops.quote_name
    columns = ", ".join(quote(field.column) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    stored = table._base_manager.using(source).order_by().values_list(*(f.attname for f in fields))
    rows, count = stored.iterator(_BATCH), 0
    with writing.cursor() as cursor:
        while batch := list(islice(rows, _BATCH)):
            count += len(batch)
            cursor.executemany(
                f"INSERT INTO {quote(table._meta.db_table)} ({columns}) VALUES ({marks})",
                [
                    [
                        f.get_db_prep_save(value, writing)
                        for f, value in zip(fields, row, strict=True)
                    ]
                    for row in batch
                ],
            )
    return count


def _run(alias: str, statements: list[str]) -> None:
    with connections[alias].cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
