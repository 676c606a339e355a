"""Joins a style sheet with those that it imports, so that a page fetches one file."""

import posixpath
import re
from collections.abc import Callable

_IMPORT = re.compile(r'^@import "([^":]+)";$', re.MULTILINE)
_ANY_IMPORT = re.compile(r"^\s*@import\b.*", re.MULTILINE)
_RELATIVE_URL = re.compile(r"""url\((["']?)(?![a-z]+:|[/#"'])(.+?)\1\)""")


def join_style_sheet(entry: str, read: Callable[[str], str]) -> str:
    """The text of ``entry``, with the sheet itself in place of each `@import "name.css";`."""
    if not _IMPORT.search(source := read(entry)):
        return source

    def inline(name: str, importers: list[str]) -> str:
        if name in importers:
            raise ValueError(f"These imports form a circle: {' > '.join([*importers, name])}")
        text = read(name)
        # Browsers would ignore it, once another sheet's rules came before it.
        if unknown := _ANY_IMPORT.search(_IMPORT.sub("", text)):
            raise ValueError(f"{name} can't be joined, because of this line: {unknown[0].strip()}")

        def resolve(path: str) -> str:
            return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))

        def from_entry(url: re.Match[str]) -> str:
            return f'url("{"../" * entry.count("/")}{resolve(url[2])}")'

        text = _RELATIVE_URL.sub(from_entry, text)
        return _IMPORT.sub(lambda found: inline(resolve(found[1]), [*importers, name]), text)

    return inline(entry, [])
