"""CPU time to review a casual player's game, over the package's deals of every level."""

import statistics
import time

from game.analysis import analyse
from game.bot import BANDS, Casual, known_seeds
from game.engine import STANDARD, Position, shuffle


def main() -> None:
    casual, times_ms = Casual("reviews"), []
    for seed in (seed for level in BANDS for seed in known_seeds(level, STANDARD)):
        start = Position.from_deck(shuffle(seed))
        line = casual.play(start, STANDARD).moves
        began = time.process_time()
        analyse(start, STANDARD, line)
        times_ms.append(1000 * (time.process_time() - began))
    mean, worst = statistics.fmean(times_ms), max(times_ms)
    print(f"{len(times_ms)} reviews: mean {mean:.0f} ms, worst {worst:.0f} ms")


if __name__ == "__main__":
    main()
