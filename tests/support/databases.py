"""The database of a site that a test runs: SQLite, or PostgreSQL if TEST_DATABASE_URL is set."""

import hashlib
import os
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import psycopg

POSTGRESQL = os.environ.get("TEST_DATABASE_URL", "")


def url_for(data_dir, template="template0"):
    """The DATABASE_URL for that folder's site. On PostgreSQL the first call makes the database."""
    if not POSTGRESQL:
        return ""
    name = "site_" + hashlib.sha256(str(data_dir).encode()).hexdigest()[:16]
    if not query(POSTGRESQL, "SELECT 1 FROM pg_database WHERE datname = ?", name):
        query(POSTGRESQL, f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{POSTGRESQL.rpartition('/')[0]}/{name}"


def query(url_or_folder, statement, *values):
    """Its rows, with dates as text."""
    if isinstance(url_or_folder, Path):
        file = url_or_folder / "acesup.sqlite3"
        with closing(sqlite3.connect(file, timeout=30)) as database, database:
            return database.execute(statement, values).fetchall()
    with psycopg.connect(url_or_folder, autocommit=True) as database:
        cursor = database.execute(statement.replace("?", "%s"), values or None)
        rows = cursor.fetchall() if cursor.description else []
    return [tuple(str(each) if type(each) is date else each for each in row) for row in rows]


def run_script(url, statements):
    """On PostgreSQL."""
    with psycopg.connect(url) as database:
        database.execute(statements)
