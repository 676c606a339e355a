"""Whether the levels' bands hold in fresh games, and how soon a practice game starts.

It starts practice games on a real server, one straight after another so that the ready deals run
out, and then has a casual player with new random slips play each deal that it was given.
"""

import argparse
import statistics
import sys
import tempfile
import time
from itertools import product

from game.bot import BANDS, Casual
from game.engine import DEAL, RULE_SETS, Rules, parse_start
from game.solver import solve
from tests.support.processes import Server, eventually
from tests.support.visitor import Visitor


def start_games(url: str, rules: str, level: str, games: int) -> tuple[set[str], list[float]]:
    visitor, started, seconds = Visitor(url), [], []
    for _ in range(games):
        began = time.perf_counter()
        started.append(visitor.start("practice", rules=rules, level=level))
        seconds.append(time.perf_counter() - began)
    return {visitor.get(f"games/{game['id']}/replay")["deck"] for game in started}, seconds


def winning_rounds(deck: str, rules: Rules, tries: int) -> list[int]:
    start, player = parse_start(deck), Casual()
    games = (player.play(start, rules) for _ in range(tries))
    return [1 + game.moves.count(DEAL) for game in games if game.cards_left == 4]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50, help="for each level and rule set")
    parser.add_argument("--tries", type=int, default=4000, help="at each deal")
    options = parser.parse_args()

    faults = 0
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        for rules, level in product(RULE_SETS.values(), BANDS):
            eventually(lambda: server.sql("SELECT count(*) FROM deals_spare") == [(72,)])
            decks, seconds = start_games(server.url, rules.name, level, options.games)
            wins = [winning_rounds(deck, rules, options.tries) for deck in decks]
            rates, (least, most) = [len(each) / options.tries for each in wins], BANDS[level]
            inside = sum(least <= rate <= most for rate in rates)
            winnable = sum(solve(parse_start(deck), rules).cards_left == 4 for deck in decks)
            faults += 2 * len(decks) - inside - winnable
            print(
                f"{rules.name:10} {level:6} {len(decks)} deals, {winnable} winnable,"
                f" {inside} in the band ({min(rates):.1%} to {max(rates):.1%}),"
                f" earliest win in round {min(map(min, wins))};"
                f" start in {1000 * statistics.median(seconds):.0f} ms,"
                f" worst {1000 * max(seconds):.0f}",
                flush=True,
            )
    sys.exit(faults > 0)


if __name__ == "__main__":
    main()
