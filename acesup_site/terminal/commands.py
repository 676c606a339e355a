"""Bases for the commands that need no site."""

import json
import sys
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from acesup_site.terminal import arguments
from acesup_site.terminal.decoding import UnreadableInputError
from acesup_site.terminal.progress import progress_bar
from acesup_site.terminal.text_input import numbered_lines
from game import solver
from game.engine import NotationError, Position, parse_start


class StandaloneCommand(BaseCommand):
    requires_system_checks = []
    suppressed_base_arguments = {"--verbosity", "--settings", "--pythonpath", "--version"}
    #: Whether it matters that the solver and the bots are compiled.
    needs_speed = True

    def run(self, options: dict[str, Any]) -> None:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        if self.needs_speed and not solver.COMPILED:
            self.stderr.write(solver.INTERPRETED_NOTICE)
        try:
            self.run(options)
        except UnreadableInputError as error:
            raise CommandError(error) from None
        except BrokenPipeError:  # the reader, `head` say, has had enough
            sys.stdout = None
            sys.exit(141)


class UnansweredError(Exception):
    """A line was read, but has no answer. The message says why."""


class LineCommand(StandaloneCommand):
    """Answers each deck or position of its input, one a line."""

    #: For the progress bar.
    activity: str

    def answer(self, number: int, start: Position, options: dict[str, Any]) -> str:
        raise NotImplementedError

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", metavar="FILE", help="default: standard input")
        arguments.add_rules(parser)
        arguments.add_json(parser)
        arguments.add_encoding(parser)

    def run(self, options: dict[str, Any]) -> None:
        if options["file"] is None and sys.stdin.isatty():
            self.stderr.write("Type a deck or position on each line; Ctrl-D ends.", str)
        lines = numbered_lines(options["file"], options["encoding"])
        if options["file"] and not options["json"] and sys.stderr.isatty():
            lines = self._with_progress(list(lines))

        seen = unread = unanswered = 0
        for number, text in lines:
            seen += 1
            try:
                print(self.answer(number, parse_start(text), options), flush=True)
            except (NotationError, UnansweredError) as error:
                unread += isinstance(error, NotationError)
                unanswered += 1
                print(f"Line {number}: {error}", file=sys.stderr)
                if options["json"]:  # answers stay in step with the input
                    print(json.dumps({"error": f"Line {number}: {error}"}), flush=True)
        if not seen:
            raise CommandError("The input holds no deck or position.")
        if unanswered:
            verb = "read" if unread == unanswered else "answer"
            raise CommandError(f"Couldn't {verb} {unanswered} of {seen} lines.")

    def _with_progress(self, lines: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
        with progress_bar(self.activity, len(lines)) as advance:
            for line in lines:
                yield line
                advance(1)
