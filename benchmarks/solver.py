"""How long the solver takes, beside plain Python and exhaustive search, and whether it is right.

With no FILE it solves seeded shuffles. A FILE is a table like tests/data/deals.tsv, and
each value in it is checked, and each line replayed.
"""

import argparse
import csv
import resource
import statistics
import sys
import time
from functools import reduce
from pathlib import Path

from game import solver
from game.engine import RULE_SETS, Position, Rules, parse_start, shuffle
from tests.support.exhaustive import fewest_cards_left
from tests.support.interpreted import interpreted_solver


def timed(starts: list[Position], rules: Rules) -> tuple[list[solver.Solution], list[float]]:
    solutions, seconds = [], []
    for start in starts:
        began = time.process_time()
        solutions.append(solver.solve(start, rules))
        seconds.append(time.process_time() - began)
    return solutions, seconds


def beside_exhaustive(starts: list[Position], rules: Rules, seconds: list[float], most: int) -> str:
    began = time.process_time()
    finished = sum(fewest_cards_left(start, rules, most) is not None for start in starts)
    ratio = (time.process_time() - began) / sum(seconds[: len(starts)])
    return (
        f"exhaustive search in Python took {ratio:.0f} times as long to finish {finished}"
        f" and give up on {len(starts) - finished} at {most:,} positions"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE")
    parser.add_argument("--shuffles", type=int, default=1000)
    parser.add_argument("--compare", type=int, default=20, help="how many to solve all three ways")
    parser.add_argument("--positions", type=int, default=200_000, help="exhaustive search's limit")
    options = parser.parse_args()
    if not solver.COMPILED:
        sys.exit(solver.INTERPRETED_NOTICE)

    rows = []
    if options.file:
        rows = list(csv.DictReader(options.file.read_text().splitlines(), delimiter="\t"))
        starts = [parse_start(row.get("deck") or row["position"]) for row in rows]
    else:
        starts = [Position.from_deck(shuffle(f"benchmark {n}")) for n in range(options.shuffles)]

    faults, times = 0, {}
    for rules in RULE_SETS.values():
        solutions, seconds = timed(starts, rules)
        with interpreted_solver():
            _, slowly = timed(starts[: options.compare], rules)
        times[rules] = seconds
        scores = [each.cards_left for each in solutions]
        replayed = sum(
            rules.cards_left(reduce(rules.apply, each.moves, start)) == each.cards_left
            for start, each in zip(starts, solutions, strict=True)
        )
        agreed = sum(
            int(row[rules.name]) == score for row, score in zip(rows, scores, strict=False)
        )
        faults += len(starts) - replayed + len(rows) - agreed
        print(
            f"{rules.name:10} mean {1000 * statistics.mean(seconds):5.1f} ms,"
            f" median {1000 * statistics.median(seconds):5.1f}, worst {1000 * max(seconds):4.0f};"
            f" plain Python {sum(slowly) / sum(seconds[: len(slowly)]):.0f} times as long;"
            f" {scores.count(4)} won; {replayed} of {len(starts)} lines replay"
            + (f"; {agreed} values agree" if rows else "")
        )
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    # Last, because it takes far more memory.
    for rules, seconds in times.items():
        compared = starts[: options.compare]
        print(f"{rules.name:10}", beside_exhaustive(compared, rules, seconds, options.positions))
    sys.exit(faults > 0)


if __name__ == "__main__":
    main()
