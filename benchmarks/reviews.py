"""CPU time to review a casual player's game and to find its accuracy, on the package's deals."""

import statistics
import time

from game.analysis import accuracy, analyse
from game.bot import BANDS, Casual, known_seeds
from game.engine import STANDARD, History, Position, shuffle


def main() -> None:
    seeds = [seed for level in BANDS for seed in known_seeds(level, STANDARD)]
    starts, casual = [Position.from_deck(shuffle(seed)) for seed in seeds], Casual("reviews")
    games = [
        (start, History.start(start, STANDARD).until_ending(casual.play(start, STANDARD).moves))
        for start in starts
    ]
    for work in (analyse, accuracy):
        times_ms = []
        for start, line in games:
            began = time.process_time()
            work(start, STANDARD, line)
            times_ms.append(1000 * (time.process_time() - began))
        mean, worst = statistics.fmean(times_ms), max(times_ms)
        print(f"{work.__name__:8} {len(games)} games: mean {mean:.1f} ms, worst {worst:.0f} ms")


if __name__ == "__main__":
    main()
