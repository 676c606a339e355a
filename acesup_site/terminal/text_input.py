"""Reading a command's text input, however it was saved."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

LONGEST_LINE = 4096

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark it starts with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class UnreadableInputError(Exception):
    """The message names the file or line, and the cause."""


def numbered_lines(file: str | None) -> Iterator[tuple[int, str]]:
    """Each line that says something, as it arrives, from ``file`` or standard input.

    Blank lines, a spreadsheet's empty rows and ``#`` comments are left out.
    """
    try:
        with (
            nullcontext(sys.stdin.buffer)
            if file in (None, "-")
            else Path(str(file)).open("rb") as raw
        ):
            assert isinstance(raw, io.BufferedReader)
            text = io.TextIOWrapper(raw, encoding_of(raw.peek(4)), errors="surrogateescape")
            for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 1), ""), 1):
                if len(line.removesuffix("\n")) > LONGEST_LINE:
                    raise UnreadableInputError(f"Line {number} is over {LONGEST_LINE} characters.")
                if "\0" in line:
                    raise UnreadableInputError(f"Line {number} is not text. Save it as plain text.")
                line = from_windows(line).lstrip("\ufeff").partition("#")[0]
                if line.strip(" \t\n\u00a0\x1a,;\"'"):
                    yield number, line.strip().rstrip("\x1a")
    except OSError as error:
        raise UnreadableInputError(f"Can't read {file}: {error.strerror}.") from None
    except UnicodeError as error:
        raise UnreadableInputError(f"The input is not valid text: {error}.") from None


def encoding_of(data: bytes) -> str:
    """By its first bytes. UTF-8 stands for anything that isn't UTF-16 or UTF-32."""
    start = data[:4]
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero bytes of plain letters.
    if start[1::2] == b"\0\0":
        return "utf-16-le"
    return "utf-16-be" if start[::2] == b"\0\0" else "utf-8"


def from_windows(line: str) -> str:
    """Read a line that wasn't valid UTF-8 as Windows-1252."""
    try:
        line.encode()
    except UnicodeEncodeError:
        return line.encode(errors="surrogateescape").decode("cp1252", errors="replace")
    return line
