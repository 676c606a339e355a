import random
from functools import reduce
from itertools import accumulate, count, islice, product

import pytest

from game.analysis import LineFinder, Puzzle, Theme, can_win, find_puzzles
from game.bot import Expert
from game.engine import DEAL, RULE_SETS, STANDARD, Discard, Move, parse_position
from game.solver import COMPILED, solve
from tests.support.exhaustive import fewest_cards_left
from tests.support.needs import skip
from tests.support.solving import SIGHTED


def find(rules, number, seed="test"):
    if not COMPILED:
        skip("a C compiler")
    return list(islice(find_puzzles(rules, (f"{seed} {n}" for n in count())), number))


@pytest.fixture(scope="module")
def puzzles():
    return find(STANDARD, 60)


def habits(position, rules):
    """Discard if you can. Otherwise uncover a card, or deal."""
    legal = rules.legal_actions(position)
    discards = [each for each in legal if isinstance(each, Discard)]
    moves = [a for a in legal if isinstance(a, Move) and len(position.columns[a.source]) > 1]
    return discards, moves, [DEAL] if position.stock else []


def wins_carelessly(position, rules, chance):
    while not rules.is_won(position):
        if not (choices := next(filter(None, habits(position, rules)), None)):
            return False
        position = rules.apply(position, chance.choice(choices))
    return True


def wins_by_habit(position, rules):
    discards, moves, deal = habits(position, rules)
    after = (rules.apply(position, action) for action in discards[:1] or moves + deal)
    return rules.is_won(position) or any(wins_by_habit(each, rules) for each in after)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=str)
def test_each_has_a_line_that_wins_and_careless_play_usually_loses(rules):
    chance = random.Random(1)
    for puzzle in find(rules, 6):
        assert len(puzzle.position.stock) <= 12
        assert rules.is_won(reduce(rules.apply, puzzle.moves, puzzle.position))
        assert sum(wins_carelessly(puzzle.position, rules, chance) for _ in range(150)) < 75


def test_however_few_are_taken_a_fifth_are_beyond_the_expert(puzzles):
    lost = [Expert().play(each.position, STANDARD).cards_left > 4 for each in puzzles]
    assert lost == [each.needs_sight for each in puzzles]
    assert all(5 * sum(lost[:taken]) >= taken for taken in range(1, len(lost) + 1))
    assert {len(each.position.stock) for each in puzzles} == {0, 4, 8, 12}


def test_seeds_fix_the_puzzles(puzzles):
    assert find(STANDARD, 3) == puzzles[:3] != find(STANDARD, 3, "other")


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=str)
def test_every_verdict_along_a_solution_agrees_with_exhaustive_search(rules):
    """A loss is checked by visiting every position, and a win by replaying a line to it."""
    seen = set()
    for puzzle in find(rules, 8, "verdicts"):
        for position in accumulate(puzzle.moves[:-1], rules.apply, initial=puzzle.position):
            for action in rules.legal_actions(position):
                after = rules.apply(position, action)
                if verdict := can_win(after, rules):
                    assert rules.is_won(reduce(rules.apply, solve(after, rules).moves, after))
                elif fewest := fewest_cards_left(after, rules, 2000):
                    assert fewest > 4, f"{action} in {position}"
                else:
                    continue
                seen.add((verdict, len(position.stock) // 4))
    assert seen >= set(product((True, False), (1, 2, 3)))


def test_a_kept_or_lone_card_is_the_theme_exactly_when_habit_cannot_win(puzzles):
    odd = [bool({Theme.KEEP_A_DISCARD, Theme.LONE_CARD} & set(each.themes)) for each in puzzles]
    assert odd == [not wins_by_habit(each.position, STANDARD) for each in puzzles]
    assert 5 < sum(odd) < 55
    assert all(each.themes for each in puzzles)


def test_puzzles_beyond_the_expert_are_rated_higher(puzzles):
    sighted, blind = (
        sorted(each.difficulty for each in puzzles if each.needs_sight is kind)
        for kind in (True, False)
    )
    assert sighted[len(sighted) // 2] > blind[len(blind) // 2] + 400


def test_a_position_that_needs_sight_of_the_stock():
    puzzle = Puzzle.of(parse_position(SIGHTED), STANDARD)
    assert (puzzle.needs_sight, puzzle.themes) == (True, (Theme.LONE_CARD,))


def test_a_lost_position_has_no_line():
    lost = parse_position("AH 5H KS / AS AD 9H / AC 2C / - / -")
    assert LineFinder(STANDARD).simplest(lost) is None
    with pytest.raises(ValueError, match="can't be won"):
        Puzzle.of(lost, STANDARD)
