"""`acesup bot`: a fair bot plays on a running server. game/bot/remote.py is the client."""

import json
from typing import Any

from django.core.management import CommandError, CommandParser

from acesup_site.terminal import arguments
from acesup_site.terminal.commands import StandaloneCommand
from game.bot import Casual, Expert, Level
from game.bot.remote import QUICKEST_PACE, Client, ServerError
from game.engine import RULE_SETS, WIN


class Command(StandaloneCommand):
    help = "Join a running server as a guest marked as a bot, and play today's deal or practise."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--url", required=True, help="the server, like http://127.0.0.1:8000/")
        parser.add_argument(
            "--bot", choices=["expert", "casual"], default="expert", help="default: %(default)s"
        )
        parser.add_argument(
            "--pace",
            type=float,
            default=QUICKEST_PACE,
            metavar="SECONDS",
            help="the pause before each action (default and least: %(default)s)",
        )
        arguments.add_json(parser)
        practice = parser.add_argument_group("practice, in place of today's deal")
        practice.add_argument(
            "--practice", type=arguments.count_up_to(10_000), metavar="GAMES", help="how many"
        )
        practice.add_argument("--rules", choices=RULE_SETS, help="default: standard")
        practice.add_argument("--level", choices=list(map(str, Level)), help="default: random")

    def run(self, options: dict[str, Any]) -> None:
        chosen = {name: options[name] for name in ("rules", "level") if options[name]}
        if chosen and not options["practice"]:
            raise CommandError("The server chooses the daily's rules and level. Add --practice 1.")
        if not QUICKEST_PACE <= options["pace"] <= 60:
            raise CommandError(f"--pace must be from {QUICKEST_PACE} to 60 seconds.")
        bot = Expert() if options["bot"] == "expert" else Casual()
        try:
            with Client(options["url"]) as client:
                for _ in range(options["practice"] or 1):
                    game = client.start("practice" if options["practice"] else "daily", **chosen)
                    score = client.play(game, bot, options["pace"])["best"]
                    result = client.result(game)
                    played = {"id": game["id"], **score, "result": result}
                    print(json.dumps(played) if options["json"] else _in_words(played), flush=True)
        except ServerError as error:
            raise CommandError(error) from None


def _in_words(played: dict[str, Any]) -> str:
    outcome = "Won" if played["cards_left"] == WIN else f"Left {played['cards_left']} cards"
    score, result = f"{outcome} in {played['at_ms'] // 100 / 10} s.", played["result"]
    match result["status"]:
        case "verified":
            return f"{score} Verified, and on the board as the bot {result['best']['name']}."
        case "rejected":
            return f"{score} Not counted: {result['reason']}"
        case "verifying":
            return f"{score} The server hasn't verified it yet."
    return score
