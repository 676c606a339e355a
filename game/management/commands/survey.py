"""`acesup survey`: how many shuffles can be won, or how many a bot wins."""

import json
from dataclasses import asdict
from typing import Any

from django.core.management import CommandError, CommandParser

from acesup_site.terminal import arguments
from acesup_site.terminal.commands import StandaloneCommand
from acesup_site.terminal.progress import progress_bar
from game.analysis import BOT_LABELS, BotError, Comparison, Tally, survey
from game.engine import RULE_SETS


class Command(StandaloneCommand):
    help = "Measure how many shuffles can be won, or how many a bot wins, on all cores."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--shuffles",
            type=arguments.count_up_to(10**8),
            default=1000,
            help="for each rule set (default: %(default)s)",
        )
        arguments.add_any_rules(parser)
        note = "the oracle wins whatever can be won, and your own is compared with the expert"
        arguments.add_bot(parser, BOT_LABELS, "oracle", note)
        parser.add_argument(
            "--seed",
            default="survey",
            help="any text; it fixes the shuffles (default: %(default)s)",
        )
        parser.add_argument(
            "--processes", type=arguments.count_up_to(256), help="default: one for each core"
        )
        arguments.add_json(parser)

    def run(self, options: dict[str, Any]) -> None:
        bot, shuffles = options["bot"], options["shuffles"]
        if not options["json"]:
            noun = "shuffle" if shuffles == 1 else "shuffles"
            print(f"Of {shuffles:,} {noun}, {BOT_LABELS.get(bot, bot)} wins:", flush=True)
        for name in dict.fromkeys(options["rules"] or RULE_SETS):
            rules, seed, processes = RULE_SETS[name], options["seed"], options["processes"]
            try:
                with progress_bar(name, shuffles) as advance:
                    tally = survey(rules, shuffles, bot, seed, processes, advance)
            except BotError as error:
                raise CommandError(error) from None
            answer = _as_json(name, bot, tally) if options["json"] else _in_words(name, tally)
            print(answer, flush=True)


def _as_json(rules: str, bot: str, tally: Tally) -> str:
    return json.dumps(
        {
            "rules": rules,
            "bot": bot,
            "sees_stock": bot == "oracle",
            "shuffles": tally.shuffles,
            "wins": tally.wins,
            "interval": tally.interval,
            "mean_cards_left": tally.mean_cards_left,
            "cards_left": tally.scores,
            "unproved": tally.unproved,
            **({"comparison": _as_fields(tally.comparison)} if tally.comparison else {}),
        }
    )


def _as_fields(comparison: Comparison) -> dict[str, Any]:
    return asdict(comparison) | {
        "difference": comparison.difference,
        "interval": comparison.interval,
    }


def _in_words(rules: str, tally: Tally) -> str:
    low, high = tally.interval
    parts = [
        f"{rules:10} {tally.wins / tally.shuffles:7.2%} (95% interval {low:.2%} to {high:.2%})"
    ]
    if tally.mean_cards_left is not None:
        parts.append(f"{tally.mean_cards_left:.2f} cards left on average")
    if tally.unproved:
        parts.append(f"{tally.unproved:,} not proved")
    return (
        "  "
        + ", ".join(parts)
        + (f"\n    {_verdict(tally.comparison)}" if tally.comparison else "")
    )


def _verdict(comparison: Comparison) -> str:
    low, high = comparison.interval
    verdict = "better" if low > 0 else "worse" if high < 0 else "no clear difference"
    return (
        f"The expert wins {comparison.expert_wins / comparison.shuffles:.2%} of the same shuffles."
        f" Difference: {comparison.difference:+.2%} (95% interval {low:+.2%} to {high:+.2%}),"
        f" so {verdict}."
    )
