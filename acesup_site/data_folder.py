"""The folder that holds a site's secret key and SQLite database, for its owner's eyes only."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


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
    path = folder / "acesup.sqlite3"
    with _using(folder):
        if not path.exists():
            path.touch(mode=0o600)
    return path


@contextmanager
def _using(folder: Path) -> Iterator[None]:
    try:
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
