"""How many games a second the fair bots play on one core, compiled and as plain Python."""

import argparse
import time

from game.analysis import Bot
from game.bot import Casual, Expert, Novice
from game.engine import RULE_SETS, Position, Rules, shuffle
from tests.support.interpreted import interpreted_bots


def games_a_second(bot: Bot, starts: list[Position], rules: Rules) -> float:
    bot.play(starts[0], rules)  # loads the weights
    began = time.process_time()
    for start in starts:
        bot.play(start, rules)
    return len(starts) / (time.process_time() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    games = parser.parse_args().games
    starts = [Position.from_deck(shuffle(f"benchmark {number}")) for number in range(games)]
    for rules in RULE_SETS.values():
        for make in (Expert, lambda: Casual("benchmark"), lambda: Novice("benchmark")):
            compiled = games_a_second(make(), starts, rules)
            with interpreted_bots():
                plain = games_a_second(make(), starts[:100], rules)
            print(f"{rules.name:10} {make().name} {compiled:7,.0f} a second; plain {plain:.0f}")


if __name__ == "__main__":
    main()
