"""`acesup autoplay`: a bot's game of each deck or position."""

import json
from typing import Any

from django.core.management import CommandParser

from acesup_site.terminal.commands import LineCommand, UnansweredError
from game.analysis import BOT_LABELS, NotProvedError, make_bot
from game.engine import RULE_SETS, WIN, Position


class Command(LineCommand):
    help = "Have a bot play each deck or position, one a line."
    activity = "Playing"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--bot",
            choices=BOT_LABELS,
            default="expert",
            help="expert and casual play fair; oracle sees the stock (default: %(default)s)",
        )
        parser.add_argument("--seed", help="any text, to make the casual bot's slips repeatable")

    def run(self, options: dict[str, Any]) -> None:
        self._games = self._wins = 0
        super().run(options)
        if self._games > 1 and not options["json"]:
            won = f"{self._wins:,} of {self._games:,} games ({self._wins / self._games:.1%})"
            print(f"In all, {BOT_LABELS[options['bot']]} won {won}.", flush=True)

    def answer(self, number: int, start: Position, options: dict[str, Any]) -> str:
        # Slips differ between decks, but depend on nothing that the bot can't see.
        seed = None if options["seed"] is None else f"{options['seed']} {start.columns}"
        bot = make_bot(options["bot"], seed)
        try:
            game = bot.play(start, RULE_SETS[options["rules"]])
        except NotProvedError as error:
            raise UnansweredError(error) from None
        self._games += 1
        self._wins += game.cards_left == WIN
        moves = [str(move) for move in game.moves]
        if options["json"]:
            played = {"cards_left": game.cards_left, "moves": moves}
            return json.dumps({**played, "bot": bot.name, "sees_stock": bot.sees_stock})
        outcome = "won" if game.cards_left == WIN else f"left {game.cards_left} cards"
        line = " ".join(moves) or "(nothing to play)"
        return f"Line {number}: {BOT_LABELS[bot.name]} {outcome}.\n  {line}"
