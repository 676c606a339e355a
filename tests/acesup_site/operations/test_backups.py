"""Backups that can't be used. tests/stack/ takes a good one through both databases."""

import io
import resource
import subprocess
import zipfile

import pytest

from tests.support import databases
from tests.support.processes import ACESUP, environment, prepare


def run(site, *arguments, largest_file=resource.RLIM_INFINITY, **extra):
    return subprocess.run(
        [*ACESUP, *arguments],
        env=environment(site, **{"DATABASE_URL": "", "PYTHONDONTWRITEBYTECODE": "1", **extra}),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file)),
        capture_output=True,
        text=True,
    )


def test_a_refused_backup_or_restore_says_why_and_loses_nothing(tmp_path):
    def acesup(*arguments):
        return run(site, *arguments)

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
    assert "has no acesup.sqlite3" in acesup("restore", "--replace", tmp_path).stderr
    assert databases.query(site, "SELECT DISTINCT title FROM deals_day") == [("Ours",)]


@pytest.mark.parametrize(
    "command", ["backup -", "changepassword boss", "check_worker", "export_deals", "rebuild_boards"]
)
def test_a_command_that_needs_a_site_makes_none_in_a_mistyped_folder(tmp_path, command):
    ran = run(tmp_path / "mistyped", *command.split())
    (line,) = ran.stderr.splitlines()
    assert (ran.returncode, ran.stdout) == (1, "")
    assert line.startswith(f"There is no site in {tmp_path / 'mistyped'}")
    assert not list(tmp_path.iterdir())


def test_a_database_elsewhere_isnt_backed_up_with_a_new_secret_key(tmp_path):
    prepare(site := tmp_path / "site", on_sqlite=True)
    elsewhere = {"DATABASE_URL": f"sqlite:///{site}/acesup.sqlite3"}
    ran = run(tmp_path / "mistyped", "backup", tmp_path / "site.zip", **elsewhere)
    assert "its secret_key is missing" in ran.stderr
    assert list(tmp_path.iterdir()) == [site]


def test_a_temporary_folder_without_room_is_named_as_the_cause(tmp_path):
    prepare(site := tmp_path / "site", on_sqlite=True)
    prepare(other := tmp_path / "other", on_sqlite=True)
    (temporary := tmp_path / "temporary").mkdir()
    run(other, "backup", backup := tmp_path / "other.zip").check_returncode()

    for arguments in [
        ["restore", "--replace", other],
        ["restore", "--replace", backup],
        ["backup", tmp_path / "site.zip"],
    ]:
        ran = run(site, *arguments, largest_file=100_000, TMPDIR=str(temporary))
        assert ran.returncode == 1
        assert f"The temporary folder, {temporary}, has no room" in ran.stderr
    assert not [*temporary.iterdir(), *tmp_path.glob("site.zip")]
