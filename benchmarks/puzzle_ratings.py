"""Does a puzzle's first rating order puzzles for players of known strength, and theirs them?

Each strength of player tries each puzzle several times. Then such players are rated as on the
site, each try's outcome drawn from those.
"""

import argparse
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean

from benchmarks._puzzlers import Glimpser, Planner, Puzzler, Spot
from benchmarks._ranks import rank_correlation
from benchmarks.puzzles import seeded_puzzles
from game.analysis import Puzzle
from game.engine import STANDARD
from game.puzzles.skills import FIRST_DEVIATION, Skill, rate

#: Weakest first.
LADDERS: list[list[Puzzler]] = [
    [Planner(lines) for lines in (1, 3, 9, 27, 81)],
    [Glimpser(sight) for sight in (0.1, 0.3, 0.5, 0.7, 0.9)],
]
_OF_EACH_STRENGTH = 20
_CHECKED_AFTER = [5, 10, 20, 40, 80]
#: As in `game.puzzles.attempts`, which needs Django.
_SPREAD = 75

#: For each kind of player, the share of its tries at each puzzle that solved it.
Shares = dict[Puzzler, list[float]]


def try_all(puzzles: Sequence[Puzzle], tries: int) -> Shares:
    chance = Random(0)
    shares: Shares = {player: [] for ladder in LADDERS for player in ladder}
    for puzzle in puzzles:
        start = Spot(puzzle.position, puzzle.rules, {})
        for player, solved in shares.items():
            solved.append(fmean(player.solves(start, chance) for _ in range(tries)))
    return shares


def report_puzzles(ratings: Sequence[int], shares: Shares) -> None:
    """The ratings are in order."""
    fifths = [slice(len(ratings) * n // 5, len(ratings) * (n + 1) // 5) for n in range(5)]
    print("Share solved by fifth of first rating, and the rating's rank correlation with misses")
    _row("Player", *(f"{ratings[part][0]} to {ratings[part][-1]}" for part in fifths), "")
    everyone = list(map(fmean, zip(*shares.values(), strict=True)))
    for player, solved in [*shares.items(), ("All", everyone)]:
        agreement = -rank_correlation(ratings, solved)
        _row(player, *(f"{fmean(solved[part]):.0%}" for part in fifths), f"{agreement:.2f}")


def season(
    players: Sequence[Puzzler], ratings: Sequence[int], shares: Shares
) -> Iterator[list[tuple[Skill, bool]]]:
    """Each player's skill and outcome after each of their puzzles. Puzzles' ratings move too."""
    chance, skills = Random(0), [Skill()] * len(players)
    puzzles = [Skill(rating, FIRST_DEVIATION) for rating in ratings]
    unseen = [set(range(len(puzzles))) for _ in players]
    for _ in range(min(_CHECKED_AFTER[-1], len(puzzles))):
        solved = [False] * len(players)
        for at in chance.sample(range(len(players)), len(players)):
            aim = skills[at].rating + chance.uniform(-_SPREAD, _SPREAD)
            _, chosen = min((abs(puzzles[each].rating - aim), each) for each in unseen[at])
            unseen[at].remove(chosen)
            solved[at] = chance.random() < shares[players[at]][chosen]
            skills[at], puzzles[chosen] = rate(skills[at], puzzles[chosen], solved[at])
        yield list(zip(skills, solved, strict=True))


def report_players(ladder: Sequence[Puzzler], ratings: Sequence[int], shares: Shares) -> None:
    strengths = list(range(len(ladder))) * _OF_EACH_STRENGTH
    turns = list(season([ladder[each] for each in strengths], ratings, shares))
    print(f"{type(ladder[0]).__name__}s: rank correlation of rating with strength")
    for played in _CHECKED_AFTER:
        if played <= len(turns):
            rated = [skill.rating for skill, _ in turns[played - 1]]
            print(f"  after {played}: {rank_correlation(strengths, rated):.2f}")
    later = turns[len(turns) // 2 :]
    for strength, player in enumerate(ladder):
        alike = slice(strength, None, len(ladder))
        ends = [skill.shown for skill, _ in turns[-1][alike]]
        share = fmean(solved for turn in later for _, solved in turn[alike])
        print(
            f"  {player}: ends at {fmean(ends):.0f} ({min(ends)} to {max(ends)}),"
            f" and solves {share:.0%} of the last {len(later)}"
        )


def _row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=500)
    parser.add_argument("--tries", type=int, default=20, help="by each strength at each puzzle")
    options = parser.parse_args(arguments)
    puzzles = sorted(seeded_puzzles(STANDARD, options.puzzles), key=lambda each: each.difficulty)
    ratings, shares = [each.difficulty for each in puzzles], try_all(puzzles, options.tries)
    report_puzzles(ratings, shares)
    for ladder in LADDERS:
        report_players(ladder, ratings, shares)


if __name__ == "__main__":
    main()
