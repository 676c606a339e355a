"""The folders of built files. Each version of the sources has one, named by their fingerprint."""

import atexit
import hashlib
import os
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from django.conf import settings

from acesup_site.static_files.building import build, read_sources

#: Earlier versions are kept for the servers that still run them, and for pages that are open.
VERSIONS_KEPT = 5
_FINGERPRINT_LENGTH = 16
_DRAFT = ".draft-"
_ABANDONED_SECONDS = 60 * 60
_SIZE_FILE = "size"


@cache
def current_collection() -> Path:
    """This process's folder. It is a temporary one if the data folder can't be written to."""
    sources = read_sources()
    try:
        return ensure_collection(sources, Path(settings.STATIC_COLLECTIONS))
    except OSError:
        # Under a name that could be guessed, another user could plant scripts.
        root = tempfile.mkdtemp(prefix="acesup-static-")
        atexit.register(shutil.rmtree, root, ignore_errors=True)
        return ensure_collection(sources, Path(root))


def ensure_collection(sources: dict[str, bytes], root: Path) -> Path:
    """The folder in ``root`` for these sources. Several processes may ask for it at once."""
    folder = root / _fingerprint(sources)
    if folder.exists() and not _is_whole(folder):
        shutil.rmtree(folder)
    if not folder.exists():
        for private in (root.parent, root):
            private.mkdir(mode=0o700, parents=True, exist_ok=True)
        _create(sources, folder)
    with suppress(OSError):  # the folder is usable even if it is read-only
        os.utime(folder)
        _prune(root, now=folder.stat().st_mtime)
    return folder


def collections_in(root: Path) -> list[Path]:
    """The most recently used comes first."""
    folders = root.glob("[0-9a-f]" * _FINGERPRINT_LENGTH)
    return sorted(folders, key=lambda folder: folder.stat().st_mtime, reverse=True)


def _prune(root: Path, now: float) -> None:
    for old in collections_in(root)[VERSIONS_KEPT:]:
        shutil.rmtree(old)
    for draft in root.glob(f"{_DRAFT}*"):
        if now - draft.stat().st_mtime > _ABANDONED_SECONDS:
            shutil.rmtree(draft)


def _fingerprint(sources: dict[str, bytes]) -> str:
    """It covers this package's code too, which decides what is built from the sources."""
    code = {file.name: file.read_bytes() for file in Path(__file__).parent.glob("*.py")}
    digest = hashlib.sha256()
    for name, content in sorted((sources | code).items()):
        digest.update(f"{name} {len(content)} ".encode() + content)
    return digest.hexdigest()[:_FINGERPRINT_LENGTH]


def _create(sources: dict[str, bytes], folder: Path) -> None:
    """Build it aside, so that no process sees half of it."""
    draft = Path(tempfile.mkdtemp(prefix=_DRAFT, dir=folder.parent))
    try:
        build(sources, draft)
        (draft / _SIZE_FILE).write_text(_size(draft))
        draft.rename(folder)
    except OSError:
        if not folder.exists():  # otherwise another process got there first
            raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _is_whole(folder: Path) -> bool:
    """A power cut can leave new files empty, and browsers would keep those for good."""
    record = folder / _SIZE_FILE
    return record.exists() and record.read_text() == _size(folder)


def _size(folder: Path) -> str:
    """The bytes in all its files but the record of that number."""
    files = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return str(sum(file.stat().st_size for file in files if file.name != _SIZE_FILE))
