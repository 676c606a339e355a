"""`acesup puzzles`: print new puzzles, with their solutions."""

import json
import secrets
from itertools import count, islice
from typing import Any

from django.core.management import CommandParser

from acesup_site.terminal import arguments
from acesup_site.terminal.commands import StandaloneCommand
from game.analysis import Puzzle, find_puzzles
from game.engine import RULE_SETS


class Command(StandaloneCommand):
    help = "Find puzzles: positions from real play that can be won, and that careless play loses."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--count", type=arguments.count_up_to(10**7), default=10, help="default: %(default)s"
        )
        parser.add_argument("--seed", help="any text; it fixes the puzzles (default: new ones)")
        arguments.add_rules(parser)
        arguments.add_json(parser)

    def run(self, options: dict[str, Any]) -> None:
        seed = secrets.token_hex() if options["seed"] is None else options["seed"]
        puzzles = find_puzzles(RULE_SETS[options["rules"]], (f"{seed} {n}" for n in count()))
        for puzzle in islice(puzzles, options["count"]):
            print(_as_json(puzzle) if options["json"] else _in_words(puzzle), flush=True)


def _as_json(puzzle: Puzzle) -> str:
    return json.dumps(
        {
            "position": str(puzzle.position),
            "rules": puzzle.rules.name,
            "moves": list(map(str, puzzle.moves)),
            "themes": puzzle.themes,
            "difficulty": puzzle.difficulty,
        }
    )


def _in_words(puzzle: Puzzle) -> str:
    about = f"Rated {puzzle.difficulty}, {', '.join(puzzle.themes)}"
    return f"{puzzle.position}\n  {about}: {' '.join(map(str, puzzle.moves))}"
