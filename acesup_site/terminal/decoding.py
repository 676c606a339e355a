"""Turning a file's bytes into lines of text, for the commands and the importer."""

import codecs
import io
import math
import re
from collections.abc import Callable, Iterator, Mapping
from typing import BinaryIO

from charset_normalizer import from_bytes

# The encodings to choose from, each with what is added to the library's measure of how garbled it
# makes the text. Anything can look well as UTF-16, and a run of accents can as Cyrillic.
_FORMS = {"latin_1": 0, "utf_16": 0, "utf_32": 0, "utf_16_le": 2, "utf_16_be": 2}
_CODE_PAGES = {"cp1252": 0, "cp1251": 0.15}
_NOT_UTF8 = re.compile(r"[\udc80-\udcff]")
_WAS_UTF8 = re.compile(r"[^\0-\x7f\udc80-\udcff]")
_EXAMPLE = re.compile(r"\w{0,20}[^\0-\x7f][^\0-\x1f,;|\"]{0,30}")


class UnreadableInputError(Exception):
    """The message names the file or line, and the cause."""


def decoded_lines(
    raw: BinaryIO, sample: bytes, named: str | None, tell: Callable[[str], None], limit: int = -1
) -> Iterator[str]:
    """The lines of ``raw`` as they arrive, in the ``named`` encoding or the one ``sample`` shows.

    ``tell`` is told once if the text isn't Unicode. A line is cut after ``limit`` characters.
    """
    encoding = codecs.lookup(named or _likeliest(sample, _FORMS)).name
    # Rows get pasted together from several files, so a guessed code page is only for the lines that
    # aren't UTF-8. Otherwise one such line would change the seeds of the others.
    is_guess = not named and not encoding.startswith("utf")
    reading = ("utf-8", "surrogateescape") if is_guess else (encoding, "strict")
    if is_guess:
        without_utf8 = _WAS_UTF8.sub("", sample.decode(*reading)).encode(*reading)
        encoding = _likeliest(without_utf8, _CODE_PAGES)
    text, told = io.TextIOWrapper(raw, *reading, newline=""), False
    try:
        while line := text.readline(limit):
            if _NOT_UTF8.search(line) if is_guess else not encoding.startswith("utf"):
                line = line.encode(*reading).decode(encoding, "replace")
                if not told and (example := _EXAMPLE.search(line)):
                    tell(f"The text was read as {_name(encoding)}, which gives “{example[0]}”.")
                    told = True
            yield line
    except UnicodeError:
        raise UnreadableInputError(f"The text is not valid {_name(encoding)}.") from None


def _likeliest(data: bytes, handicaps: Mapping[str, float]) -> str:
    """The best of these encodings for ``data``, or the first if nothing sets them apart."""
    matches = from_bytes(
        data, steps=1, chunk_size=20_000, cp_isolation=list(handicaps), threshold=math.inf
    )
    mess = {name: match.chaos for match in matches for name in match.could_be_from_charset}
    return min(handicaps, key=lambda name: mess.get(name, math.inf) + handicaps[name])


def _name(encoding: str) -> str:
    return re.sub("^CP(?=125)", "Windows-", encoding.upper())
