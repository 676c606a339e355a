import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine import (
    ACE,
    ALL_CARDS,
    DEAL,
    UNDO,
    Discard,
    History,
    IllegalActionError,
    Move,
    Position,
    Status,
    parse_action,
    shuffle,
)
from tests.support.exhaustive import fewest_cards_left
from tests.support.strategies import rule_sets, small_positions

EVERY_ACTION = [DEAL, UNDO, *map(Discard, range(4))]
EVERY_ACTION += [Move(source, target) for source in range(4) for target in range(4)]

starts = small_positions() | st.text().map(lambda seed: Position.from_deck(shuffle(seed)))
games = given(starts, rule_sets, st.integers())


def random_game(start, rules, seed):
    """Each step of a game: the history before, the action, the history after."""
    chance, history = random.Random(seed), History.start(start, rules)
    for _ in range(120):
        if not (legal := history.legal_actions()):
            return
        action = chance.choices(legal, [5 if isinstance(each, Discard) else 1 for each in legal])[0]
        before, history = history, history.play(action)
        yield before, action, history


def cards_of(position):
    return [card for pile in (*position.columns, position.stock) for card in pile]


@games
def test_no_card_is_lost_or_made(start, rules, seed):
    for before, action, after in random_game(start, rules, seed):
        if action == UNDO:
            continue
        gone = [card for _, card in after.auto_finished]
        if isinstance(action, Discard):
            gone.append(before.position.columns[action.column][-1])
        assert sorted(cards_of(after.position) + gone) == sorted(cards_of(before.position))
        assert all(card.rank != ACE for card in gone)


@games
def test_undo_inverts_every_action(start, rules, seed):
    for before, action, after in random_game(start, rules, seed):
        if action != UNDO:
            back = after.play(UNDO)
            assert (back.position, back.status) == (before.position, before.status)
            assert back.legal_actions() == before.legal_actions()


@games
def test_a_log_and_its_line_replay_to_the_same_position(start, rules, seed):
    steps = list(random_game(start, rules, seed))
    final = steps[-1][2] if steps else History.start(start, rules)
    log = [parse_action(str(action)) for _, action, _ in steps]
    assert History.start(start, rules).replay(log).position == final.position

    position = start
    for action in final.line():
        position = rules.apply(position, action)
    assert position == final.position


@settings(max_examples=25)
@games
def test_the_legal_actions_are_exactly_those_that_play(start, rules, seed):
    for history, _, _ in random_game(start, rules, seed):
        legal = history.legal_actions()
        for action in EVERY_ACTION:
            if action in legal:
                history.play(action)
            else:
                with pytest.raises(IllegalActionError):
                    history.play(action)


@settings(max_examples=400)
@given(small_positions(deals=0), rule_sets)
def test_stuck_means_that_no_play_removes_a_card(position, rules):
    can_improve = fewest_cards_left(position, rules) < position.on_table
    assert (rules.status(position) is Status.PLAYING) == can_improve


@given(st.text())
def test_a_shuffle_holds_every_card_once(seed):
    assert sorted(shuffle(seed)) == sorted(ALL_CARDS)
