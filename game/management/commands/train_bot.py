"""`acesup train_bot`: learn the fair bots' weights from nothing."""

import hashlib
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from acesup_site.terminal import arguments
from acesup_site.terminal.commands import StandaloneCommand
from acesup_site.terminal.progress import progress_bar
from game import solver
from game.bot import TRAINING_GAMES, TRAINING_SEED, train
from game.engine import RULE_SETS


class Command(StandaloneCommand):
    help = "Learn the bots' weights by self-play. The defaults reproduce game/bot/weights exactly."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, metavar="FOLDER", help="where to write RULES.bin")
        arguments.add_any_rules(parser)
        parser.add_argument(
            "--games",
            type=arguments.count_up_to(10**9),
            default=TRAINING_GAMES,
            help="for each rule set (default: %(default)s)",
        )
        parser.add_argument("--seed", default=TRAINING_SEED, help="default: %(default)s")

    def run(self, options: dict[str, Any]) -> None:
        if not solver.COMPILED:
            raise CommandError("Training would take days in plain Python. Compile it first.")
        for name in dict.fromkeys(options["rules"] or RULE_SETS):
            file: Path = options["folder"] / f"{name}.bin"
            try:
                # Check now that the file can be written. It is replaced only after training.
                file.parent.mkdir(parents=True, exist_ok=True)
                draft = file.with_suffix(".part")
                draft.write_bytes(b"")
                try:
                    with progress_bar(name, options["games"]) as advance:
                        weights = train(RULE_SETS[name], options["games"], options["seed"], advance)
                    draft.write_bytes(weights)
                    draft.replace(file)
                finally:
                    draft.unlink(missing_ok=True)
            except OSError as error:
                raise CommandError(f"Can't write {file}: {error.strerror}.") from None
            print(f"{hashlib.sha256(weights).hexdigest()}  {file}", flush=True)
