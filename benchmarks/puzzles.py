"""How many puzzles a second one core finds, what they are like, and what judging them costs."""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, count, islice

from game.analysis import Puzzle, Theme, find_puzzles
from game.bot import Careless
from game.engine import COLUMNS, RULE_SETS, STANDARD, History, Rules
from game.puzzles.verdicts import solution, verdict_with_sight
from tests.support.interpreted import interpreted_bots, interpreted_solver

_FRESH_TRIES = 2000


def seeded_puzzles(rules: Rules, wanted: int) -> list[Puzzle]:
    return list(islice(find_puzzles(rules, (f"benchmark {n}" for n in count())), wanted))


def report_search(rules: Rules, wanted: int) -> list[Puzzle]:
    began = time.process_time()
    puzzles = seeded_puzzles(rules, wanted)
    print(f"{rules.name}: {wanted / (time.process_time() - began):.1f} puzzles a second")
    return puzzles


def report_kinds(puzzles: Sequence[Puzzle]) -> None:
    def shares(counts: Counter[object], kinds: Iterable[object]) -> str:
        return ", ".join(f"{kind} {counts[kind] / len(puzzles):.1%}" for kind in kinds)

    deals = Counter(len(each.position.stock) // COLUMNS for each in puzzles)
    careless = Careless("fresh tries")
    won = [careless.wins(p.position, p.rules, _FRESH_TRIES) / _FRESH_TRIES for p in puzzles]
    print(
        f"  Need sight of the stock: {statistics.fmean(p.needs_sight for p in puzzles):.0%}",
        f"Themes: {shares(Counter(theme for p in puzzles for theme in p.themes), Theme)}",
        f"Deals left: {shares(deals, sorted(deals))}",
        f"Careless play wins: mean {statistics.fmean(won):.0%}, most {max(won):.0%}",
        sep="\n  ",
        flush=True,
    )


def report_judging(puzzles: Sequence[Puzzle]) -> None:
    """A verdict on each step of the solutions, and a hint at each start, where it costs most."""
    steps = [step for puzzle in puzzles for step in _steps(puzzle)]
    starts = [History.start(puzzle.position, puzzle.rules) for puzzle in puzzles]
    print(f"  A verdict: {_cpu_times(verdict_with_sight, steps)}")
    print(f"  A hint: {_cpu_times(lambda start: solution(start, with_sight=True), starts)}")


def _steps(puzzle: Puzzle) -> Iterator[History]:
    start = History.start(puzzle.position, puzzle.rules)
    return islice(
        accumulate(start.until_ending(puzzle.moves), History.play, initial=start), 1, None
    )


def _cpu_times(work: Callable[[History], object], histories: Sequence[History]) -> str:
    times_ms = []
    for history in histories:
        began = time.process_time()
        work(history)
        times_ms.append(1000 * (time.process_time() - began))
    cuts = statistics.quantiles(times_ms, n=100, method="inclusive")
    return f"median {cuts[49]:.2f} ms, p99 {cuts[98]:.1f}, worst {max(times_ms):.1f}"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=300, help="for each rule set")
    parser.add_argument(
        "--plain", type=int, default=20, help="to find without the compiled modules"
    )
    options = parser.parse_args(arguments)
    found = {}
    for rules in RULE_SETS.values():
        found[rules] = report_search(rules, options.puzzles)
        report_kinds(found[rules])
        report_judging(found[rules])
    if options.plain:
        print("As plain Python")
        with interpreted_solver(), interpreted_bots():
            report_search(STANDARD, options.plain)
            report_judging(found[STANDARD][: 5 * options.plain])


if __name__ == "__main__":
    main()
