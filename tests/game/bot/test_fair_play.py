import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import reduce
from itertools import permutations

import pytest
from hypothesis import given, settings

from game.bot import Casual, Expert, Novice, Sound, View
from game.engine import (
    ACES_ONLY,
    ALL_CARDS,
    DEAL,
    FULL_STOCK,
    RULE_SETS,
    STANDARD,
    Discard,
    Position,
    Rules,
    Status,
    parse_position,
    shuffle,
)
from game.solver import solve
from tests.support.interpreted import interpreted_bots
from tests.support.strategies import rule_sets, small_positions

each_rule_set = pytest.mark.parametrize("rules", RULE_SETS.values(), ids=str)
each_bot = pytest.mark.parametrize(
    "bot",
    [Expert, lambda: Casual("slips"), lambda: Novice("tips"), lambda: Sound("any")],
    ids=["expert", "casual", "novice", "sound"],
)


def starts(count):
    return [Position.from_deck(shuffle(f"bot test {number}")) for number in range(count)]


def before_deal(moves, number):
    """The actions up to and with that deal."""
    deals = [index for index, move in enumerate(moves) if move == DEAL]
    return moves[: deals[number - 1] + 1] if number <= len(deals) else moves


@each_rule_set
@each_bot
def test_reordering_unseen_cards_never_changes_a_move(bot, rules):
    chance, diverged = random.Random(1), 0
    for start in starts(40):
        moves = bot().play(start, rules).moves
        for deals_seen in range(12):
            seen, unseen = start.stock[: 4 * deals_seen], start.stock[4 * deals_seen :]
            stock = (*seen, *chance.sample(unseen, len(unseen)))
            other = bot().play(replace(start, stock=stock), rules).moves
            assert before_deal(other, deals_seen + 1) == before_deal(moves, deals_seen + 1)
            diverged += other != moves
    assert diverged > 400  # the games did differ, once the reordered cards were out


@each_rule_set
@each_bot
def test_a_whole_game_is_legal_and_is_the_bots_plans_in_turn(bot, rules):
    for start in starts(60):
        player, position, moves = bot(), start, ()
        while plan := player.plan(View.of(position, rules)):
            position, moves = reduce(rules.apply, plan, position), moves + plan
        game = bot().play(start, rules)
        assert (game.moves, game.cards_left) == (moves, rules.cards_left(position))
        assert rules.status(position) is not Status.PLAYING


@given(small_positions(deals=0, on_table=14), rule_sets)
def test_with_the_stock_dealt_the_expert_is_perfect(position, rules):
    assert Expert().play(position, rules).cards_left == solve(position, rules).cards_left


@settings(max_examples=200)
@given(small_positions(deals=3, on_table=30), rule_sets)
def test_any_position_is_played_legally_to_an_ending(position, rules):
    for bot in (Expert(), Casual("slips"), Novice("tips"), Sound("any")):
        game = bot.play(position, rules)
        end = reduce(rules.apply, game.moves, position)
        assert rules.cards_left(end) == game.cards_left
        assert rules.status(end) is not Status.PLAYING


@settings(max_examples=30)
@given(small_positions(deals=1).filter(lambda position: position.stock))
def test_before_the_last_deal_its_judgement_is_the_average_over_every_order(position):
    scores = [
        solve(FULL_STOCK.apply(replace(position, stock=order), DEAL), FULL_STOCK).cards_left
        for order in permutations(position.stock)
    ]
    worth = sum((score == 4) + 0.1 * 0.85 ** (score - 4) for score in scores) / 24
    assert Expert().worth_of_dealing(View.of(position, FULL_STOCK)) == pytest.approx(worth)


def test_an_empty_table_with_the_whole_deck_to_come_is_played():
    start = Position(((),) * 4, shuffle("aces"))
    game = Expert().play(start, STANDARD)
    assert game.moves[1:] == Expert().play(Position.from_deck(start.stock), STANDARD).moves
    assert 0 < Expert().worth_of_dealing(View.of(start, STANDARD)) < 1


@pytest.mark.parametrize(
    ("rules", "least"), [(STANDARD, 0.095), (FULL_STOCK, 0.031), (ACES_ONLY, 0.004)], ids=str
)
def test_the_expert_wins_its_share_and_the_casual_player_fewer(rules, least):
    games, casual = starts(8000), Casual("slips")
    expert_wins = sum(Expert().play(start, rules).cards_left == 4 for start in games)
    casual_wins = sum(casual.play(start, rules).cards_left == 4 for start in games)
    assert expert_wins / len(games) > least
    assert expert_wins / 3 < casual_wins < expert_wins


def test_the_casual_player_makes_both_kinds_of_slip_now_and_then():
    position = parse_position("2C AH / 5H 9S / KD 3H / 2S / AS AD AC 7H 4C 5C 6C 7C")
    view, player = View.of(position, STANDARD), Casual("slips")
    plans = [player.plan(view) for _ in range(1000)]
    usual = max(set(plans), key=plans.count)
    ends = [reduce(STANDARD.apply, plan[:-1], position) for plan in plans]
    overlooked = sum(
        any(isinstance(action, Discard) for action in STANDARD.legal_actions(end)) for end in ends
    )
    assert 10 < overlooked < 50
    assert 750 < plans.count(usual) < 900


@each_rule_set
def test_the_plain_python_bots_play_the_same_games(rules):
    def games():
        bots = (Expert(), Casual("a"), Novice("a"), Sound("a"))
        return [bot.play(start, rules) for bot in bots for start in starts(6)]

    compiled = games()
    with interpreted_bots():
        assert games() == compiled


def test_threads_dont_disturb_each_other():
    games = starts(400)
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(lambda start: Expert().play(start, STANDARD), games))
    assert together == [Expert().play(start, STANDARD) for start in games]


@pytest.mark.parametrize(
    ("position", "rules", "cause"),
    [
        (Position(((),) * 4, ALL_CARDS * 2), STANDARD, "no card twice"),
        (Position(((),) * 4, ALL_CARDS[:48]), STANDARD, "all four aces"),
        (Position(((),) * 5, ALL_CARDS), STANDARD, "four columns"),
        (Position((ALL_CARDS[:1], (), (), ()), ALL_CARDS[1:]), STANDARD, "multiple of four"),
        (Position.from_deck(ALL_CARDS), Rules("standard", False, True), "play only"),
    ],
)
def test_an_impossible_game_never_reaches_the_compiled_code(position, rules, cause):
    with pytest.raises(ValueError, match=cause):
        Expert().play(position, rules)
