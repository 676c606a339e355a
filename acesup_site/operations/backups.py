"""A whole site as one file: a ZIP of a data folder, whichever database the site has."""

import errno
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

from django.apps import apps
from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, transaction
from django.utils import timezone

from acesup_site.data_folder import DATABASE, KEY
from acesup_site.operations.database_copy import FILE, copy_all, migrating_folder
from game.common.refusals import RefusedError
from game.players.models import Player

_NOT_A_BACKUP = "It is not a backup or a data folder, or it is damaged."
# A full disk, a quota, or a limit on a file's size.
_NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
_NO_ROOM_IN_SQLITE = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE}
_DAMAGE_IN_SQLITE = {sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR}


def write(target: IO[bytes]) -> None:
    """Write a backup to ``target``. The site may be running."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with _needing_room(folder):
            if connection.vendor == "sqlite":
                _snapshot(Path(connection.settings_dict["NAME"]), folder)
            else:
                with migrating_folder(folder):
                    copy_all(DEFAULT_DB_ALIAS, FILE)
        with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(folder / DATABASE, DATABASE)
            archive.writestr(KEY, settings.SECRET_KEY)


def restore(source: Path | IO[bytes]) -> tuple[int, int]:
    """Replace the site's data with a backup's, or a data folder's.

    Returns the number of rows restored, and of sessions that neither site's key can open.
    """
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with _reading_backup(), _needing_room(folder):
            _unpack(source, folder)
        key = (folder / KEY).read_text().strip() if (folder / KEY).exists() else settings.SECRET_KEY
        with migrating_folder(folder), transaction.atomic():
            rows = copy_all(FILE, DEFAULT_DB_ALIAS)
            # The backup doesn't know which chat posts were sent after it was made.
            apps.get_model("chat", "Address").objects.update(since=timezone.now())
            return rows, _sign_sessions_again(key)


@contextmanager
def _needing_room(folder: Path) -> Iterator[None]:
    """For a block that writes only to the temporary ``folder``."""
    try:
        yield
    except (OSError, sqlite3.Error, DatabaseError) as error:
        cause = error.__cause__ if isinstance(error, DatabaseError) else error
        if (
            getattr(cause, "errno", None) in _NO_ROOM
            or getattr(cause, "sqlite_errorcode", None) in _NO_ROOM_IN_SQLITE
        ):
            raise RefusedError(
                f"The temporary folder, {folder.parent}, has no room for a copy of the database. "
                "Free some, or set TMPDIR to another folder."
            ) from None
        raise


@contextmanager
def _reading_backup() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, KeyError):
        raise RefusedError(_NOT_A_BACKUP) from None
    except sqlite3.Error as error:
        if error.sqlite_errorcode in _DAMAGE_IN_SQLITE:
            raise RefusedError(_NOT_A_BACKUP) from None
        raise RefusedError(f"Its database can't be read: {error}.") from None


def _unpack(source: Path | IO[bytes], folder: Path) -> None:
    if isinstance(source, Path) and source.is_dir():
        if not (source / DATABASE).exists():
            raise RefusedError(f"It is not a data folder: it has no {DATABASE}.")
        _snapshot(source / DATABASE, folder)
        if (source / KEY).exists():
            shutil.copy(source / KEY, folder)
        return
    if not isinstance(source, Path):  # a pipe can't be read from its end
        with (folder / "backup").open("wb") as copy:
            shutil.copyfileobj(source, copy)
        source = folder / "backup"
    with zipfile.ZipFile(source) as archive:
        archive.extractall(folder, [DATABASE, KEY])
    _open_site(folder / DATABASE).close()


def _snapshot(database: Path, folder: Path) -> None:
    with closing(_open_site(database)) as reader:
        reader.execute("VACUUM INTO ?", [str(folder / DATABASE)])


def _open_site(database: Path) -> sqlite3.Connection:
    reader = sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True)
    reader.execute("SELECT count(*) FROM players_player")  # an empty file is no site
    return reader


def _sign_sessions_again(old_key: str) -> int:
    """Sign the sessions with this site's key. Returns how many the old key couldn't open."""
    store, fallbacks, unread = SessionStore(), settings.SECRET_KEY_FALLBACKS, 0
    settings.SECRET_KEY_FALLBACKS = [old_key]
    try:
        for session in Session.objects.iterator():
            data = store.decode(session.session_data)
            unread += not data
            if not data or old_key == settings.SECRET_KEY:
                continue
            player = Player.objects.filter(pk=data.get(SESSION_KEY, 0)).first()
            if player and data.get(HASH_SESSION_KEY) in [*player.get_session_auth_fallback_hash()]:
                data[HASH_SESSION_KEY] = player.get_session_auth_hash()
            Session.objects.filter(pk=session.pk).update(session_data=store.encode(data))
    finally:
        settings.SECRET_KEY_FALLBACKS = fallbacks
    return unread
