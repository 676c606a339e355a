"""Turns the apps' static files into a folder that is ready to serve."""

from pathlib import Path

from django.contrib.staticfiles import finders
from whitenoise.storage import CompressedManifestStaticFilesStorage

from acesup_site.static_files.catalogues import script_catalogues
from acesup_site.static_files.scripts import join_script
from acesup_site.static_files.styles import join_style_sheet

_JOINERS = {".js": join_script, ".css": join_style_sheet}


def read_sources() -> dict[str, bytes]:
    """Every static file, by its name in a URL. Where two apps have a name, the first wins."""
    sources: dict[str, bytes] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list(["*.d.ts", ".*", "*~"]):
            sources.setdefault(Path(name).as_posix(), Path(storage.path(name)).read_bytes())
    return sources | script_catalogues()


def build(sources: dict[str, bytes], folder: Path) -> None:
    """Write each file under its own name and a hashed one, with a manifest and gzipped copies."""

    def read(name: str) -> str:
        if name not in sources:
            raise ValueError(f"{name} is imported, but there is no such static file.")
        return sources[name].decode().replace("\r\n", "\n")

    for name, content in sources.items():
        file = folder / name
        join = _JOINERS.get(file.suffix)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(join(name, read).encode() if join else content)

    storage = CompressedManifestStaticFilesStorage(location=folder)
    for _, _, outcome in storage.post_process({name: (storage, name) for name in sources}):
        if isinstance(outcome, Exception):
            raise outcome
