"""Whether the levels reward good play, and how soon their deals are found.

It searches for new deals as the server does for a daily, and has each kind of player try them with
new random choices. It exits with 1 if a deal misses a band, or a stronger player wins less.
"""

import argparse
import random
import statistics
import sys
import time
from itertools import count, pairwise, product
from uuid import uuid4

from game import bot
from game.engine import RULE_SETS, WIN, Deck, Position, Rules, shuffle
from tests.support.players import random_game, wins_of

RANDOM_TRIES = 100
#: Weakest first. The novice and the casual bot are about as strong as each other.
LADDERS = [["random", middling, "sound", "expert"] for middling in ("novice", "casual")]


def search(level: bot.Level, rules: Rules) -> tuple[Deck, float]:
    began = time.perf_counter()
    seed = bot.find_seed(level, rules, (uuid4().hex for _ in count()))
    assert seed is not None
    return shuffle(seed), time.perf_counter() - began


def shares_won(deck: Deck, rules: Rules, tries: int) -> dict[str, float]:
    start = Position.from_deck(deck)
    return {
        "random": wins_of(random_game, start, rules, RANDOM_TRIES, random) / RANDOM_TRIES,
        "novice": bot.novice_wins(deck, rules, tries) / tries,
        "casual": bot.casual_wins(deck, rules, tries) / tries,
        "sound": bot.sound_wins(deck, rules, tries) / tries,
        "expert": bot.Expert().play(start, rules).cards_left == WIN,
    }


def holds(deck: Deck, rules: Rules, level: bot.Level, won: dict[str, float]) -> bool:
    least, most = bot.BANDS[level]
    is_sound = won["expert"] == 1 and won["sound"] >= bot.SOUND_BAND[0]
    has_choices = bot.key_decisions(deck, rules) >= bot.least_key_decisions(rules)
    return least <= won["novice"] <= most and is_sound and has_choices


def measure(rules: Rules, level: bot.Level, deals: int, tries: int) -> bool:
    decks, seconds = zip(*(search(level, rules) for _ in range(deals)), strict=True)
    shares = [shares_won(deck, rules, tries) for deck in decks]
    held = sum(holds(deck, rules, level, won) for deck, won in zip(decks, shares, strict=True))
    means = {name: statistics.fmean(won[name] for won in shares) for name in shares[0]}
    novice, sound = ([won[name] for won in shares] for name in ("novice", "sound"))
    print(
        f"{rules.name:10} {level:6} {held} of {deals} hold: novice {min(novice):.0%} to"
        f" {max(novice):.0%}, sound play from {min(sound):.0%}. Wins:",
        ", ".join(f"{name} {mean:.1%}" for name, mean in means.items()) + ".",
        f"Search: mean {statistics.fmean(seconds):.2f} s, worst {max(seconds):.1f} s.",
        flush=True,
    )
    steps = (step for ladder in LADDERS for step in pairwise(ladder))
    return held == deals and all(means[weaker] <= means[stronger] for weaker, stronger in steps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=40, help="for each level and rule set")
    parser.add_argument("--tries", type=int, default=2000, help="by each bot at each deal")
    options = parser.parse_args()
    kinds = product(RULE_SETS.values(), bot.BANDS)
    verdicts = [measure(rules, level, options.deals, options.tries) for rules, level in kinds]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
