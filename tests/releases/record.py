"""Records a release, in a folder named after its commit. `./scripts/record-release` runs this.

| File | Holds |
|---|---|
| `data-folder.zip` | The sample site's data folder, on SQLite |
| `postgresql.sql.gz` | The same site on PostgreSQL |
| `backup.zip` | What `acesup backup` made of it |
| `seen.json.gz` | What its players saw, and whom its tokens stood for |
| `interface.txt` | The release's public interface |
"""

import gzip
import json
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from tests.releases import interface, observations, sample_site
from tests.releases.installs import FOLDER, Install
from tests.releases.sample_site import DAYS, NOW, PINNED_AHEAD
from tests.support import databases
from tests.support.processes import ROOT
from tests.support.services import PostgreSQL


def record(revision, scratch):
    commit = _run("git", "rev-parse", "--short=7", f"{revision}^{{commit}}").strip()
    if (FOLDER / commit).exists():
        sys.exit(f"{commit} has been recorded, and a record must not change.")
    code, made = scratch / "code", scratch / "record"
    made.mkdir()
    _run("git", "archive", "--prefix=code/", f"--output={code}.tar", commit)
    shutil.unpack_archive(f"{code}.tar", scratch)
    _run(code / "scripts" / "test", "--set-up-only")
    release = Install(scratch / "site", root=code, python=code / ".venv" / "bin" / "python")

    visitors, league, race, tokens = sample_site.build(release)
    databases.query(release.data_dir, "PRAGMA wal_checkpoint(TRUNCATE)")
    (release.data_dir / "static").unlink(missing_ok=True)  # a link to the tests' shared files
    shutil.make_archive(made / "data-folder", "zip", release.data_dir)
    release.acesup(NOW, "backup", made / "backup.zip")
    (made / "postgresql.sql.gz").write_bytes(gzip.compress(_dump(release, made / "backup.zip")))

    seen = {"days": calendar_of(release), "visitors": {}}
    with release.serve(NOW) as server:
        for role, before in visitors.items():
            cookie = re.search("sessionid=([^;]+)", before.cookie)[1]
            visitor = observations.returning_visitor(server.url, cookie)
            paths = observations.paths_for(visitor, league, race)
            replies = {path: observations.observe(visitor, path) for path in paths}
            seen["visitors"][role] = {"cookie": cookie, "replies": replies}
            if role == "guest":
                with visitor.table(visitor.start()) as table:
                    seen["open_game"] = {**table.state}
                    del seen["open_game"]["clock_ms"]
        seen["tokens"] = {
            each: observations.bearer_of(server.url, each) for each in tokens.values()
        }
        promises = interface.describe(release, server)
    (made / "seen.json.gz").write_bytes(gzip.compress(json.dumps(seen, indent=1).encode()))
    (made / "interface.txt").write_text("".join(f"{line}\n" for line in sorted(promises)))
    print(f"Recorded {shutil.move(made, FOLDER / commit)}. Commit it.")


def calendar_of(install):
    """The days that must keep their decks: those that were begun, and the pinned one."""
    days = observations.read_csv(install.acesup(NOW, "export_deals"))
    return [day for day in days if day["date"] in (*DAYS, PINNED_AHEAD)]


def _dump(release, backup):
    """The site as the release itself stores it in PostgreSQL, as plain SQL."""
    with PostgreSQL() as postgres:
        replace(release, database=postgres.url).acesup(NOW, "restore", backup)
        dump = _run(postgres.tools / "pg_dump", "--inserts", "--no-owner", postgres.url)
    return re.sub(r"(?m)^(\\|--).*\n", "", dump).encode()  # without psql's commands and comments


def _run(*command):
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        record(sys.argv[1] if sys.argv[1:] else "HEAD", Path(name))
