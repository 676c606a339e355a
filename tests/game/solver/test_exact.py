import pytest
from hypothesis import given, settings

from game.engine import (
    FULL_STOCK,
    RULE_SETS,
    STANDARD,
    Discard,
    History,
    Status,
    parse_position,
    parse_start,
)
from game.solver import solve
from tests.support.decks import reference
from tests.support.exhaustive import fewest_cards_left
from tests.support.interpreted import interpreted_solver
from tests.support.strategies import rule_sets, small_positions


def proved_score(position, rules):
    """The solver's score, once its line has been played to it by the rules and in a game."""
    solution = solve(position, rules)
    history = History.start(position, rules)
    for action in solution.moves:
        assert not rules.is_won(position)
        position = rules.apply(position, action)
        if history.status is not Status.WON:
            history = history.play(action)
    assert history.status is not Status.PLAYING
    assert solution.cards_left == rules.cards_left(position) == history.cards_left
    return solution.cards_left


@settings(max_examples=300)
@given(small_positions(on_table=7), rule_sets)
def test_it_agrees_with_exhaustive_search(position, rules):
    assert proved_score(position, rules) == fewest_cards_left(position, rules)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=str)
@pytest.mark.parametrize("kind", ["deck", "position"])
def test_it_agrees_with_the_reference_values(kind, rules):
    rows = reference("deals.tsv" if kind == "deck" else "positions.tsv")
    assert len(rows) >= 40
    scores = [proved_score(parse_start(row[kind]), rules) for row in rows]
    assert scores == [int(row[rules.name]) for row in rows]


def test_it_keeps_a_discardable_card_when_only_that_wins():
    position = parse_start(reference("deals.tsv")[22]["deck"])
    kept = False
    for action in solve(position, FULL_STOCK).moves:
        could_discard = isinstance(FULL_STOCK.legal_actions(position)[0], Discard)
        kept = kept or (could_discard and str(action) == "d")
        position = FULL_STOCK.apply(position, action)
    assert FULL_STOCK.is_won(position)
    assert kept


def test_a_standard_win_may_come_before_the_stock_runs_out():
    position = parse_position("AC 2D / AD / AH / AS / 3C 4D 5H 6S")
    assert [str(move) for move in solve(position, STANDARD).moves] == ["x1"]
    assert solve(position, FULL_STOCK).cards_left == 8


def test_an_empty_table_is_dealt_to():
    assert proved_score(parse_position("- / - / - / - / AC AD AH AS"), STANDARD) == 4


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=str)
def test_the_source_gives_the_same_answers_uncompiled(rules):
    starts = [parse_start(row["position"]) for row in reference("positions.tsv")[:30]]
    starts.append(parse_start(reference("deals.tsv")[1]["deck"]))
    expected = [solve(start, rules) for start in starts]
    with interpreted_solver():
        assert [solve(start, rules) for start in starts] == expected
