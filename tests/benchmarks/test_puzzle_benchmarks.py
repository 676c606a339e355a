"""The benchmarks of puzzles that need no server still run, and their players mean what they say."""

import re
from random import Random

import pytest

from benchmarks import puzzle_ratings, puzzles
from benchmarks._puzzlers import Glimpser, Planner, Spot
from game.engine import RULE_SETS, STANDARD, parse_position

PUZZLE = "AS AD / 6H 6D QH 6C KC TD 5D / 8C JC QC 5H QD KH 9C / KD 8H JD AC JH / TS AH 9D QS"


def test_the_search_is_reported_for_each_rule_set(capsys):
    puzzles.main(["--puzzles", "2", "--plain", "0"])
    assert re.findall(r"(\S+): [\d.]+ puzzles a second", capsys.readouterr().out) == list(RULE_SETS)


def test_the_first_rating_agrees_with_simulated_players(capsys):
    puzzle_ratings.main(["--puzzles", "20", "--tries", "3"])
    assert float(re.search(r"\| All .* (\S+) \|\n", capsys.readouterr().out)[1]) > 0.5


@pytest.mark.parametrize(
    ("weak", "strong"), [(Planner(1), Planner(2000)), (Glimpser(0), Glimpser(1))]
)
def test_only_a_strong_player_always_solves_a_puzzle(weak, strong):
    start, chance = Spot(parse_position(PUZZLE), STANDARD, {}), Random(0)
    assert all(strong.solves(start, chance) for _ in range(10))
    assert not all(weak.solves(start, chance) for _ in range(10))
