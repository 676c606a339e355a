"""Reading a command's text input, however it was saved."""

import io
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from acesup_site.terminal.decoding import UnreadableInputError, decoded_lines

LONGEST_LINE = 4096
ENCODING_ADVICE = "If that is wrong, name the encoding with --encoding."


def numbered_lines(file: str | None, encoding: str | None = None) -> Iterator[tuple[int, str]]:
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
            lines = decoded_lines(raw, raw.peek(), encoding, _tell, LONGEST_LINE + len("\r\n"))
            for number, line in enumerate(lines, 1):
                if len(line.rstrip("\r\n")) > LONGEST_LINE:
                    raise UnreadableInputError(f"Line {number} is over {LONGEST_LINE} characters.")
                if "\0" in line:
                    raise UnreadableInputError(f"Line {number} is not text. Save it as plain text.")
                line = line.lstrip("\ufeff").partition("#")[0]
                if line.strip(" \t\r\n\u00a0\x1a,;\"'"):
                    yield number, line.strip().rstrip("\x1a")
    except OSError as error:
        raise UnreadableInputError(f"Can't read {file}: {error.strerror}.") from None


def _tell(notice: str) -> None:
    print(notice, ENCODING_ADVICE, file=sys.stderr)
