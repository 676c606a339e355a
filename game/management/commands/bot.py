"""`acesup bot`: a fair bot plays on a running server. game/bot/remote.py is the client."""

import json
import sys
from collections.abc import Callable, Iterator
from typing import Any
from uuid import UUID

from django.core.management import CommandError, CommandParser

from acesup_site.terminal import arguments
from acesup_site.terminal.commands import StandaloneCommand
from game.analysis import BotError, CustomBot
from game.bot import Casual, Expert, Level, Novice
from game.bot.remote import QUICKEST_PACE, Client, Planner, ServerError
from game.engine import RULE_SETS, WIN

_BOTS: dict[str, Callable[[], Planner]] = {bot.name: bot for bot in (Expert, Casual, Novice)}


class Command(StandaloneCommand):
    help = "Join a running server as a bot, and play today's deal, practice or an event."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--url", required=True, help="the server, like http://127.0.0.1:8000/")
        parser.add_argument(
            "--token",
            help="a named bot's (default: the variable ACESUP_TOKEN, or else a new guest)",
        )
        arguments.add_bot(parser, _BOTS, "expert", "none of them sees the stock")
        parser.add_argument(
            "--pace",
            type=float,
            default=QUICKEST_PACE,
            metavar="SECONDS",
            help="the pause before each action (default and least: %(default)s)",
        )
        parser.add_argument(
            "--event", type=UUID, metavar="ID", help="play this event, in place of today's deal"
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
        if options["event"] and (chosen or options["practice"]):
            raise CommandError(
                "An event has its own deals. Leave out --practice, --rules and --level."
            )
        if chosen and not options["practice"]:
            raise CommandError("The server chooses the daily's rules and level. Add --practice 1.")
        if not QUICKEST_PACE <= options["pace"] <= 60:
            raise CommandError(f"--pace must be from {QUICKEST_PACE} to 60 seconds.")
        name = options["bot"]
        try:
            with Client(options["url"], options["token"]) as client:
                for game in _games(client, options, chosen):
                    if client.has_token and not options["practice"]:
                        _say_if_begun(client, game, options)
                    try:
                        bot = _BOTS[name]() if name in _BOTS else CustomBot(name)
                        score = client.play(game, bot, options["pace"])["best"]
                    except BotError as error:
                        raise CommandError(f"{_deal_of(client, game, options)}: {error}") from None
                    result = client.result(game)
                    played = {"id": game["id"], **score, "result": result}
                    print(json.dumps(played) if options["json"] else _in_words(played), flush=True)
        except ServerError as error:
            raise CommandError(error) from None


def _games(
    client: Client, options: dict[str, Any], chosen: dict[str, str]
) -> Iterator[dict[str, Any]]:
    if options["event"]:
        return client.event_games(str(options["event"]))
    mode = "practice" if options["practice"] else "daily"
    return (client.start(mode, **chosen) for _ in range(options["practice"] or 1))


def _say_if_begun(client: Client, game: dict[str, Any], options: dict[str, Any]) -> None:
    """A named bot has one game of each deal, however often it is run."""
    state, deal = client.state(game), "this deal" if options["event"] else "today's deal"
    if state["status"] == "closed":
        note = f"This bot has played {deal} already, and this is its result."
    elif state["version"]:
        note = f"This bot began {deal} earlier, and resumes that game. Its clock has run on."
    else:
        return
    print(note, file=sys.stderr if options["json"] else sys.stdout, flush=True)


def _deal_of(client: Client, game: dict[str, Any], options: dict[str, Any]) -> str:
    if options["event"]:
        return f"In the event (game {game['id']})"
    if not options["practice"]:
        return f"On today's deal (game {game['id']})"
    deck = client.get(f"games/{game['id']}/replay")["deck"]
    return f"On the shuffle {deck} (game {game['id']}), {game['rules']} rules"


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
