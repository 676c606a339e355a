"""Options that several commands take, and readers that say what is wrong with a number."""

import argparse
import math
from collections.abc import Callable, Iterable

from game.analysis import BotError, CustomBot, is_custom
from game.engine import RULE_SETS, STANDARD


def add_rules(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules", choices=RULE_SETS, default=STANDARD.name, help="default: %(default)s"
    )


def add_any_rules(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules", choices=RULE_SETS, action="append", help="may be repeated (default: all)"
    )


class _BotNames(list[str]):
    def __contains__(self, name: object) -> bool:
        return is_custom(str(name)) or super().__contains__(name)


def add_bot(parser: argparse.ArgumentParser, names: Iterable[str], default: str, note: str) -> None:
    parser.add_argument(
        "--bot",
        type=_loadable_bot,
        choices=_BotNames([*names, "module:Class"]),
        default=default,
        help=f"{note} (default: %(default)s)",
    )


def _loadable_bot(name: str) -> str:
    if is_custom(name):
        try:
            CustomBot(name)
        except BotError as error:
            raise argparse.ArgumentTypeError(str(error)) from None
    return name


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        type=_text_encoding,
        metavar="NAME",
        help="the text's encoding, like windows-1250 (default: as the text shows)",
    )


def _text_encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"{name!r} is not an encoding, like utf-8") from None
    return name


def positive(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")


def count_up_to(most: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        digits = text.replace("_", "").replace(",", "")
        if digits.isdecimal() and len(digits) < 20 and 1 <= int(digits) <= most:
            return int(digits)
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to {most:,}")

    return count
