"""The folder that holds a site's secret key and SQLite database, for its owner's eyes only."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

DATABASE, KEY = "acesup.sqlite3", "secret_key"


def ensure_secret(folder: Path, name: str) -> str:
    """Read a key or password from its file, generating it first if need be."""
    path = folder / name
    with _using(folder):
        if not path.exists():
            _create(path, secrets.token_urlsafe(50))
        key = path.read_text().strip()
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Restore it, or delete it to get a new one.")
    return key


def ensure_database_file(folder: Path) -> Path:
    """Create SQLite's file for its owner only. SQLite would let any user read the decks."""
    path = folder / DATABASE
    with _using(folder):
        if not path.exists():
            path.touch(mode=0o600)
    return path


def require(folder: Path, name: str) -> None:
    """Refuse a folder in which a site's file is missing or empty. It creates nothing."""
    path = folder / name
    with _using(folder, create=False):
        if not (path.is_file() and path.stat().st_size):
            raise ImproperlyConfigured(
                f"There is no site in {folder}: its {name} is missing or empty. "
                "Give this command the server's ACESUP_DATA_DIR and other settings."
            )


@contextmanager
def _using(folder: Path, create: bool = True) -> Iterator[None]:
    try:
        if create:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise ImproperlyConfigured(
            f"Can't use {folder} as the data folder: {error.strerror}. "
            "Set ACESUP_DATA_DIR to a folder that you can write to."
        ) from None


def _create(path: Path, text: str) -> None:
    """Write the file whole, unless another process starting at the same time got there first."""
    handle, name = tempfile.mkstemp(dir=path.parent)  # mode 0600
    draft = Path(name)
    with os.fdopen(handle, "w") as file:
        file.write(text)
        file.flush()
        os.fsync(handle)
    try:
        path.hardlink_to(draft)
    except FileExistsError:
        pass
    except OSError:  # a file system without links
        draft.replace(path)
    draft.unlink(missing_ok=True)
