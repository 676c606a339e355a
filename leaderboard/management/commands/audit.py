"""`acesup audit`: check a closed day or a finished event of any server."""

import argparse
import json
import re
import sys
from datetime import date
from typing import Any

from django.core.management import CommandError, CommandParser

from acesup_site.terminal import arguments
from acesup_site.terminal.commands import StandaloneCommand
from acesup_site.terminal.progress import progress_bar
from game.bot.remote import Client, ServerError
from leaderboard.verification.audit import Audit, StillOpenError
from leaderboard.verification.event_audit import EventAudit

_EVENT_ID = re.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class Command(StandaloneCommand):
    help = "Check a closed day's or an event's decks against their hashes, and replay the results."
    needs_speed = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "date", type=_date, metavar="DATE", help="like 2031-05-14, or an event's id"
        )
        parser.add_argument("--url", required=True, help="the server, like http://127.0.0.1:8000/")
        parser.add_argument(
            "--token", help="for a members-only site (default: the variable ACESUP_TOKEN)"
        )
        parser.add_argument(
            "--hash", type=_hash, help="the hash that you noted during the day, or its start"
        )
        arguments.add_json(parser)

    def run(self, options: dict[str, Any]) -> None:
        try:
            with Client(options["url"], options["token"]) as client:
                kind = EventAudit if _EVENT_ID.fullmatch(options["date"]) else Audit
                audit: Audit | EventAudit = kind(client.get, options["date"])
                faults = list(audit.faults_of_decks(options["hash"]))
                with progress_bar("Replaying", len(audit.games)) as advance:
                    for game in audit.games:
                        try:
                            faults += audit.faults_of_game(game)
                        except ServerError as error:
                            if error.status == 401:  # no fault of the game's
                                raise
                            faults.append(f"Game {game} couldn't be checked: {error}")
                        advance(1)
        except (ServerError, StillOpenError) as error:
            raise CommandError(error, returncode=2) from None
        except (KeyError, TypeError, AttributeError) as error:
            message = f"The server's replies aren't those of Aces Up: {error!r}"
            raise CommandError(message, returncode=2) from None

        games = len(audit.games)
        if options["json"]:
            print(json.dumps(audit.facts | {"games": games, "faults": faults}))
        elif faults:
            print(*faults, f"{audit.name} fails: {len(faults)} wrong, in {games} games.", sep="\n")
        else:
            print(audit.decks_in_words)
            print(f"Games replayed: {games}. Every score, time and rank is right.")
        if faults:
            sys.exit(1)


def _date(text: str) -> str:
    try:
        is_whole = text == "today" or _EVENT_ID.fullmatch(text)
        return text if is_whole else date.fromisoformat(text).isoformat()
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a date like 2031-05-14, or an event's id"
        ) from None


def _hash(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{12,64}", text := text.strip().lower()):
        raise argparse.ArgumentTypeError(f"{text!r} is not 12 to 64 hexadecimal digits")
    return text
