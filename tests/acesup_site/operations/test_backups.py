"""Backups that can't be used. tests/stack/ takes a good one through both databases."""

import io
import subprocess
import zipfile

from tests.support import databases
from tests.support.processes import ACESUP, environment, prepare


def test_a_refused_backup_or_restore_says_why_and_loses_nothing(tmp_path):
    def acesup(*arguments):
        settings = environment(site, DATABASE_URL="")
        return subprocess.run([*ACESUP, *arguments], env=settings, capture_output=True, text=True)

    prepare(site := tmp_path / "site", on_sqlite=True)
    prepare(later := tmp_path / "later", on_sqlite=True)
    databases.query(site, "UPDATE deals_day SET pinned = true, title = 'Ours'")
    databases.query(
        later, "INSERT INTO django_migrations VALUES (999, 'play', '9999_x', '2031-01-01')"
    )
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("secret_key", "a key")
        archive.writestr("acesup.sqlite3", "")
    (empty := tmp_path / "empty.zip").write_bytes(data.getvalue())

    assert "File exists" in acesup("backup", empty).stderr
    assert "add --replace" in acesup("restore", later).stderr
    assert "later version" in acesup("restore", "--replace", later).stderr
    assert "not a backup" in acesup("restore", "--replace", empty).stderr
    assert databases.query(site, "SELECT DISTINCT title FROM deals_day") == [("Ours",)]
