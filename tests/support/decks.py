"""Decks and lines of play that the tests share."""

import csv
from functools import cache
from pathlib import Path

from game.bot import Expert
from game.engine import ALL_CARDS, STANDARD, History, Status, format_deck, parse_start, shuffle
from game.solver import solve

_DATA = Path(__file__).parent.parent / "data"

WINNABLE = (
    "4D AS 8C 4C AD 9S 7S QD 3S QC 9D 2S 6S JD 9H 3H AC 5D TD 7C 2C KS 5C 6H 4H QS "
    "TH 3D KC QH 5S 6C JS TC 8S 3C 7H TS 9C 2H KD JH 6D 8H AH 7D 8D 5H 4S 2D JC KH"
)
UNWINNABLE = (
    "4C 5D JS AC TH 2D 9C AH 3D KS 2H 4S KH 4H TS 9H TC 2S 8D AD JD QC 5S JC 6S 4D "
    "2C 6D AS QD 6C JH 7C 7D 8C 7S 3C KD 5H 3H 3S 5C 9S QH KC QS 9D 6H 7H 8H 8S TD"
)
#: The expert wins this. ``Novice("a")`` loses it by a key decision.
HARD = format_deck(shuffle("deal 6386"))


def deck_starting(cards):
    """A whole deck that begins with ``cards``."""
    first = cards.split()
    return " ".join(first + [card for card in format_deck(ALL_CARDS).split() if card not in first])


@cache
def best_line(deck, rules=STANDARD):
    """The solver's line as a player sends it: without the discards of auto-finish."""
    history = History.start(parse_start(deck), rules)
    line = []
    for action in solve(history.position, rules).moves:
        if history.status is Status.PLAYING:
            history = history.play(action)
            line.append(str(action))
    return tuple(line)


def line_of(deck, bot=None):
    """A bot's game, by default the expert's, as a player sends it."""
    start = parse_start(deck)
    moves = (bot or Expert()).play(start, STANDARD).moves
    return tuple(map(str, History.start(start, STANDARD).until_ending(moves)))


@cache
def losing_line(deck):
    """Deal everything, then discard until stuck."""
    history = History.start(parse_start(deck), STANDARD)
    line = []
    while history.status is Status.PLAYING:
        actions = history.legal_actions()
        action = next(a for a in actions if str(a) == "d") if history.position.stock else actions[0]
        history = history.play(action)
        line.append(str(action))
    assert history.status is Status.STUCK
    return tuple(line)


def reference(name):
    """Rows of a deck or position with the fewest cards left under each rule set."""
    with (_DATA / name).open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))
