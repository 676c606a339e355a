"""`acesup solve`: the best score, and a line to it, for each deck or position."""

import json
from typing import Any

from django.core.management import CommandParser

from acesup_site.terminal.arguments import positive
from acesup_site.terminal.commands import LineCommand
from game import solver
from game.engine import RULE_SETS, WIN, Position


class Command(LineCommand):
    help = "Find the fewest cards that can be left from each deck or position, one a line."
    activity = "Solving"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        default = solver.Budget()
        parser.add_argument(
            "--seconds",
            type=positive,
            default=default.seconds,
            help="the most time for one line (default: %(default)g)",
        )
        parser.add_argument(
            "--megabytes",
            type=positive,
            default=default.megabytes,
            help="the most memory for one line (default: %(default)g)",
        )

    def answer(self, number: int, start: Position, options: dict[str, Any]) -> str:
        budget = solver.Budget(options["seconds"], options["megabytes"])
        solution = solver.solve(start, RULE_SETS[options["rules"]], budget)
        return _as_json(solution) if options["json"] else _in_words(number, solution)


def _as_json(solution: solver.Solution) -> str:
    moves = [str(move) for move in solution.moves]
    answer = {"cards_left": solution.cards_left, "proved": solution.proved, "moves": moves}
    return json.dumps(answer if solution.proved else {**answer, "ran_out_of": solution.ran_out_of})


def _in_words(number: int, solution: solver.Solution) -> str:
    if not solution.proved:
        flag = "--seconds" if solution.ran_out_of == "time" else "--megabytes"
        return f"Line {number}: not proved. It ran out of {solution.ran_out_of}; raise {flag}."
    verdict = "can be won" if solution.cards_left == WIN else "can't be won"
    line = " ".join(map(str, solution.moves)) or "(nothing to play)"
    return f"Line {number}: {verdict}, {solution.cards_left} cards left at best.\n  {line}"
