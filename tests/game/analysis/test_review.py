from collections import Counter
from functools import reduce
from itertools import accumulate

import pytest

from game.analysis import NotProvedError, Outlook, Verdict, analyse, make_bot, outlook
from game.bot import Casual, Expert
from game.engine import (
    DEAL,
    RULE_SETS,
    STANDARD,
    History,
    Position,
    parse_action,
    parse_position,
    parse_start,
    shuffle,
)
from game.solver import Budget, solve
from tests.support.decks import WINNABLE


def line(text):
    return [parse_action(action) for action in text.split()]


def starts(count):
    return [Position.from_deck(shuffle(f"review {number}")) for number in range(count)]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=str)
def test_the_curve_is_the_solvers_at_every_move_and_the_better_line_gets_there(rules):
    for start in starts(4):
        game = Casual("slips").play(start, rules)
        found = analyse(start, rules, game.moves)
        positions = accumulate(found.line, rules.apply, initial=start)
        assert list(found.reachable) == [
            solve(position, rules, with_moves=False).cards_left for position in positions
        ]
        assert found.cards_left == game.cards_left == found.reachable[-1]
        assert found.expert_cards_left == Expert().play(start, rules).cards_left
        assert (found.turning_point is None) == (game.cards_left == found.best)
        if turn := found.turning_point:
            assert found.reachable[turn.step] == found.best < found.reachable[turn.step + 1]
            assert turn.round == 1 + found.line[: turn.step].count(DEAL)
            better = History.start(start, rules).replay(found.line[: turn.step] + turn.better_line)
            assert better.cards_left == found.best


def test_the_expert_is_only_ever_unlucky_and_a_careless_player_is_not():
    def verdicts(play):
        found = (analyse(start, STANDARD, play(start)).turning_point for start in starts(25))
        return Counter(turn.verdict for turn in found if turn)

    experts = verdicts(lambda start: Expert().play(start, STANDARD).moves)
    assert (experts[Verdict.SAME] > 15, experts[Verdict.MISTAKE]) == (True, 0)
    assert verdicts(lambda start: [DEAL] * 12)[Verdict.MISTAKE] > 15


def test_a_wrong_move_with_every_card_showing_is_a_mistake():
    start = parse_position("AH / AS 5H KS / AD AC / - / -")
    turn = analyse(start, STANDARD, line("m34")).turning_point
    assert (turn.step, turn.verdict, turn.expert_keeps_best) == (0, Verdict.MISTAKE, True)
    assert turn.expert_plan == turn.better_line == tuple(line("m24"))


def test_a_move_that_only_the_stock_makes_wrong_is_bad_luck():
    start = parse_position("AH AS / AC / 4D / - / AD 2H 3H KS")
    turn = analyse(start, STANDARD, line("m14 d")).turning_point
    assert (turn.step, turn.verdict, turn.expert_keeps_best) == (0, Verdict.TOSS_UP, False)


def test_mistakes_after_the_turning_point_are_marked():
    found = analyse(parse_start(WINNABLE), STANDARD, [DEAL] * 12)
    assert found.later_mistakes
    for step in found.later_mistakes:
        assert step > found.turning_point.step
        assert found.reachable[step] < found.reachable[step + 1]


def test_stopping_with_the_win_in_reach_is_neither():
    found = analyse(parse_start(WINNABLE), STANDARD, [])
    assert (found.cards_left, found.reachable) == (52, (4,))
    assert found.turning_point.verdict is Verdict.STOPPED


def test_the_outlook_says_how_far_back_the_win_was():
    start = parse_start(WINNABLE)
    assert outlook(start, STANDARD, []) == Outlook(4, 0)
    seen = outlook(start, STANDARD, [DEAL] * 8)
    best = [
        solve(reduce(STANDARD.apply, [DEAL] * deals, start), STANDARD).cards_left
        for deals in (8, 9 - seen.undos_to_win, 8 - seen.undos_to_win)
    ]
    assert (best[0], best[1] > 4, best[2]) == (seen.cards_left, True, 4)


def test_past_its_budget_nothing_is_guessed():
    start, budget = parse_start(WINNABLE), Budget(megabytes=0.01)
    for attempt in (
        lambda: analyse(start, STANDARD, [], budget),
        lambda: outlook(start, STANDARD, [], budget),
        lambda: make_bot("oracle", budget=budget).play(start, STANDARD),
    ):
        with pytest.raises(NotProvedError, match="memory"):
            attempt()


def test_a_known_best_changes_nothing_but_spares_the_search_from_the_start(monkeypatch):
    start, solved = starts(1)[0], []
    moves = Casual("1").play(start, STANDARD).moves
    plain = analyse(start, STANDARD, moves)

    def noting(position, *args, **options):
        solved.append(position)
        return solve(position, *args, **options)

    monkeypatch.setattr("game.analysis._solving.solve", noting)
    assert analyse(start, STANDARD, moves, best=plain.best) == plain
    assert solved
    assert start not in solved
