"""`acesup autoplay`: a bot's game of each deck or position."""

import json
from typing import Any

from django.core.management import CommandParser

from acesup_site.terminal import arguments
from acesup_site.terminal.commands import LineCommand, UnansweredError
from game.analysis import BOT_LABELS, BotError, CustomBot, NotProvedError, is_custom, make_bot
from game.engine import RULE_SETS, WIN, Position


class Command(LineCommand):
    help = "Have a bot play each deck or position, one a line."
    activity = "Playing"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        arguments.add_bot(parser, BOT_LABELS, "expert", "only the oracle sees the stock")
        parser.add_argument("--seed", help="any text, to make casual and novice play repeatable")

    def run(self, options: dict[str, Any]) -> None:
        self._games = self._wins = 0
        self._label = BOT_LABELS.get(options["bot"], options["bot"])
        super().run(options)
        if self._games > 1 and not options["json"]:
            won = f"{self._wins:,} of {self._games:,} games ({self._wins / self._games:.1%})"
            print(f"In all, {self._label} won {won}.", flush=True)

    def answer(self, number: int, start: Position, options: dict[str, Any]) -> str:
        # Slips differ between decks, but depend on nothing that the bot can't see.
        seed = None if options["seed"] is None else f"{options['seed']} {start.columns}"
        name = options["bot"]
        try:
            bot = CustomBot(name) if is_custom(name) else make_bot(name, seed)
            game = bot.play(start, RULE_SETS[options["rules"]])
        except (BotError, NotProvedError) as error:
            raise UnansweredError(error) from None
        self._games += 1
        self._wins += game.cards_left == WIN
        moves = [str(move) for move in game.moves]
        if options["json"]:
            played = {"cards_left": game.cards_left, "moves": moves}
            return json.dumps({**played, "bot": bot.name, "sees_stock": bot.sees_stock})
        outcome = "won" if game.cards_left == WIN else f"left {game.cards_left} cards"
        line = " ".join(moves) or "(nothing to play)"
        return f"Line {number}: {self._label} {outcome}.\n  {line}"
