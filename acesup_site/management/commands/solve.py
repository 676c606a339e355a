"""`acesup solve`: the best score, and a line to it, for each deck or position."""

import argparse
import json
import math
import sys
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from acesup_site._text_input import UnreadableInputError, numbered_lines
from game import solver
from game.engine import RULE_SETS, STANDARD, NotationError, parse_start


class Command(BaseCommand):
    help = "Find the fewest cards that can be left from each deck or position, one a line."
    requires_system_checks = []
    suppressed_base_arguments = {"--verbosity", "--settings", "--pythonpath", "--version"}

    def add_arguments(self, parser: CommandParser) -> None:
        default = solver.Budget()
        parser.add_argument("file", nargs="?", metavar="FILE", help="default: standard input")
        parser.add_argument(
            "--rules", choices=RULE_SETS, default=STANDARD.name, help="default: %(default)s"
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object a line")
        parser.add_argument(
            "--seconds",
            type=_positive,
            default=default.seconds,
            help="the most time for one line (default: %(default)g)",
        )
        parser.add_argument(
            "--megabytes",
            type=_positive,
            default=default.megabytes,
            help="the most memory for one line (default: %(default)g)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not solver.COMPILED:
            self.stderr.write(solver.INTERPRETED_NOTICE)
        if options["file"] is None and sys.stdin.isatty():
            self.stderr.write("Type a deck or position on each line; Ctrl-D ends.", str)
        try:
            self._solve_all(options)
        except UnreadableInputError as error:
            raise CommandError(error) from None
        except BrokenPipeError:  # the reader, `head` say, has had enough
            sys.stdout = None
            sys.exit(141)

    def _solve_all(self, options: dict[str, Any]) -> None:
        rules = RULE_SETS[options["rules"]]
        budget = solver.Budget(options["seconds"], options["megabytes"])
        lines = numbered_lines(options["file"])
        if options["file"] and not options["json"] and sys.stderr.isatty():
            lines = _with_progress(list(lines))

        seen = unread = 0
        for number, text in lines:
            seen += 1
            try:
                solution = solver.solve(parse_start(text), rules, budget)
            except NotationError as error:
                unread += 1
                print(f"Line {number}: {error}", file=sys.stderr)
                if options["json"]:  # answers stay in step with the input
                    print(json.dumps({"error": f"Line {number}: {error}"}), flush=True)
            else:
                answer = _as_json(solution) if options["json"] else _in_words(number, solution)
                print(answer, flush=True)
        if not seen:
            raise CommandError("The input holds no deck or position.")
        if unread:
            raise CommandError(f"Couldn't read {unread} of {seen} lines.")


def _positive(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")


def _with_progress(lines: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as progress:
        yield from progress.track(lines, description="Solving")


def _as_json(solution: solver.Solution) -> str:
    moves = [str(move) for move in solution.moves]
    answer = {"cards_left": solution.cards_left, "proved": solution.proved, "moves": moves}
    return json.dumps(answer if solution.proved else {**answer, "ran_out_of": solution.ran_out_of})


def _in_words(number: int, solution: solver.Solution) -> str:
    if not solution.proved:
        flag = "--seconds" if solution.ran_out_of == "time" else "--megabytes"
        return f"Line {number}: not proved. It ran out of {solution.ran_out_of}; raise {flag}."
    verdict = "can be won" if solution.cards_left == 4 else "can't be won"
    line = " ".join(map(str, solution.moves)) or "(nothing to play)"
    return f"Line {number}: {verdict}, {solution.cards_left} cards left at best.\n  {line}"
