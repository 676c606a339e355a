import random
from functools import reduce
from statistics import fmean

import pytest

from game.analysis import accuracy
from game.bot import BANDS, Expert, Novice, View, known_seeds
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
from tests.support.decks import HARD, deck_starting, line_of, losing_line
from tests.support.players import random_game

EXPERTS = line_of(HARD)
NOVICES = line_of(HARD, Novice("a"))


def rated(moves, deck=HARD):
    return accuracy(parse_start(deck), STANDARD, map(parse_action, moves))


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=str)
def test_the_expert_gets_100_whether_it_wins_or_loses(rules):
    for number in range(60):
        start = Position.from_deck(shuffle(f"accuracy {number}"))
        moves = History.start(start, rules).until_ending(Expert().play(start, rules).moves)
        assert accuracy(start, rules, moves) == 100


def test_it_is_the_product_of_each_rounds_share_of_the_experts_rating():
    def worth(position):
        return Expert().worth_of_dealing(View.of(position, STANDARD))

    def share(opening, end):
        plan = [action for action in Expert().plan(View.of(opening, STANDARD)) if action != DEAL]
        return min(1, worth(end) / worth(reduce(STANDARD.apply, plan, opening)))

    kept, opening = 1, parse_start(HARD)
    position = opening
    for action in map(parse_action, NOVICES):
        before, position = position, STANDARD.apply(position, action)
        if action == DEAL:
            kept, opening = kept * share(opening, before), position
    assert 0 < rated(NOVICES) == round(100 * kept * share(opening, position)) < 90


def test_careless_play_gets_less():
    chance = random.Random(0)
    starts = [Position.from_deck(shuffle(s)) for k in BANDS for s in known_seeds(k, STANDARD)[:15]]

    def mean(play):
        lines = (History.start(start, STANDARD).until_ending(play(start)) for start in starts)
        return fmean(map(accuracy, starts, [STANDARD] * len(starts), lines))

    careless = mean(lambda start: random_game(start, STANDARD, chance)[1])
    assert careless + 10 < mean(lambda start: Novice("a").play(start, STANDARD).moves) < 90


def test_undo_before_dealing_is_free():
    history, moves = History.start(parse_start(HARD), STANDARD), []
    for word in EXPERTS:
        trials = [str(each) for each in history.legal_actions() if str(each) not in "du"]
        if history.position.stock:
            moves += [each for trial in trials for each in (trial, "u")]
        history, moves = history.play(parse_action(word)), [*moves, word]
    assert moves.count("u") > 20
    assert rated(moves) == 100


def test_going_back_after_a_look_changes_nothing():
    assert rated([*NOVICES, *["u"] * len(NOVICES), *EXPERTS]) == rated(NOVICES) < 100
    scouted = [*["d"] * 6, *["u"] * 6]
    assert rated([*scouted, *EXPERTS]) < 20
    first_deal = EXPERTS.index("d") + 1
    assert rated([*EXPERTS[:first_deal], "u", *EXPERTS[first_deal - 1 :]]) == 100


def test_the_last_round_is_judged_at_the_first_ending():
    start = parse_position("AH 5H KS / AS / AD 9D / AC / -")
    opening = History.start(start, STANDARD)
    best = opening.until_ending(Expert().play(start, STANDARD).moves)
    assert accuracy(start, STANDARD, best) == 100
    assert accuracy(start, STANDARD, []) < 100  # finished with discards in hand


def test_a_game_given_up_before_its_last_round_has_none_unless_it_was_won():
    assert rated([]) is rated(EXPERTS[:20]) is None
    assert rated(losing_line(HARD)[:12]) == 0
    assert rated([], deck_starting("AC AD AH AS")) == 100
