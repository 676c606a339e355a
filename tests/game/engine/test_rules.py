"""Each rule, on a drawn position: four columns, bottom card first, then the stock."""

import pytest

from game.engine import (
    ACES_ONLY,
    FULL_STOCK,
    RULE_SETS,
    STANDARD,
    Discard,
    IllegalActionError,
    Move,
    Position,
    Status,
    parse_action,
    parse_deck,
    parse_position,
)
from tests.support.decks import WINNABLE


def after(drawing, action, rules=STANDARD):
    return str(rules.apply(parse_position(drawing), parse_action(action)))


def status(drawing, rules=STANDARD):
    return rules.status(parse_position(drawing))


def test_a_game_opens_with_one_card_on_each_column():
    position = Position.from_deck(parse_deck(WINNABLE))
    assert str(position).startswith("4D / AS / 8C / 4C / AD 9S ")
    assert (len(position.stock), STANDARD.cards_left(position)) == (48, 52)


def test_a_card_goes_under_a_higher_one_of_its_suit():
    assert after("AC 5H / AD 9H / AH / AS / -", "x1") == "AC / AD 9H / AH / AS / -"


def test_an_ace_beats_a_king():
    assert after("KS / AS / AH AC / AD / -", "x1") == "- / AS / AH AC / AD / -"


@pytest.mark.parametrize(
    ("drawing", "action", "reason"),
    [
        ("AH 9H / AD 5H / AC / AS / -", "x1", "9 of hearts needs a higher heart"),
        ("AH 5H / AD KD / AC / AS / -", "x1", "5 of hearts needs a higher heart"),
        ("5H / AH 2C / AC AD / AS / -", "x1", "needs a higher heart"),
        ("AH 5H / AD / AC / AS / -", "x1", "needs a higher heart"),
        ("AH / KH / AC AD / AS / -", "x1", "Aces are high"),
        ("- / AH / AC AD / AS / -", "x1", "Column 1 is empty"),
        ("AH 5H / AD / AC / AS / -", "m12", "Column 2 isn't empty"),
        ("- / - / AC AD / AS AH / -", "m12", "Column 1 is empty"),
        ("AH 5H / AD / AC / AS / -", "d", "no second pass"),
    ],
    ids=[
        "discard under a lower card",
        "discard under another suit",
        "discard under a covered card",
        "discard under its own column",
        "discard an ace",
        "discard from an empty column",
        "move onto a card",
        "move from an empty column",
        "deal from an empty stock",
    ],
)
def test_what_is_not_allowed(drawing, action, reason):
    with pytest.raises(IllegalActionError, match=reason):
        after(drawing, action)


@pytest.mark.parametrize("action", [Discard(4), Discard(-1), Move(0, -1), Move(0, 4), Move(0, 0)])
def test_only_the_four_columns_exist(action):
    with pytest.raises(IllegalActionError):
        STANDARD.apply(parse_position("AH 5C / AC / AD AS / - / -"), action)


@pytest.mark.parametrize("rules", [STANDARD, FULL_STOCK])
def test_any_top_card_moves_to_an_empty_column(rules):
    assert after("AH 5D / AC / - / AS AD / -", "m13", rules) == "AH / AC / 5D / AS AD / -"


def test_a_card_alone_in_its_column_may_move():
    assert after("5D / AH AC / - / AS AD / -", "m13") == "- / AH AC / 5D / AS AD / -"


def test_under_aces_only_nothing_else_moves():
    drawing = "AH 5D / AC / - / AD AS / -"
    assert after(drawing, "m43", ACES_ONLY) == "AH 5D / AC / AS / AD / -"
    with pytest.raises(IllegalActionError, match="Only an ace"):
        after(drawing, "m13", ACES_ONLY)


def test_a_deal_covers_every_column_left_to_right_even_with_a_discard_open():
    dealt = after("AH / 5H / - / AS / 2C 3C 4C 5C AC AD 6C 7C", "d")
    assert dealt == "AH 2C / 5H 3C / 4C / AS 5C / AC AD 6C 7C"


def test_the_legal_actions_are_listed():
    legal = STANDARD.legal_actions(parse_position("AH / 5H / - / AS / AC AD 6C 7C"))
    assert [str(action) for action in legal] == ["x2", "m13", "m23", "m43", "d"]


def test_only_standard_is_won_with_cards_in_the_stock():
    position = parse_position("AC / AD / AH / AS / 2C 3C 4C 5C")
    assert [(r.status(position), r.cards_left(position)) for r in RULE_SETS.values()] == [
        (Status.WON, 4),
        (Status.PLAYING, 8),
        (Status.PLAYING, 8),
    ]


@pytest.mark.parametrize("rules", RULE_SETS.values())
@pytest.mark.parametrize("drawing", ["AC / AD / AH / AS / -", "AC AD / - / AH / AS / -"])
def test_four_aces_alone_win_wherever_they_lie(rules, drawing):
    assert status(drawing, rules) is Status.WON


def test_four_cards_that_are_not_the_aces_dont_win():
    assert status("AC / AD / AH / KS / AS 2C 3C 4C") is Status.PLAYING


def test_stuck_is_an_empty_stock_and_no_discard():
    assert status("AH 5H / AS 9S / AC 2C / AD 3D / -") is Status.STUCK
    assert status("AH 5H / AS 9S / AC 2C / AD 3D / 4C 5C 6C 7C") is Status.PLAYING


def test_a_move_that_frees_a_discard_keeps_the_deal_alive():
    drawing = "AH 5H KS / AS AD 9H / AC 2C / - / -"
    assert status(drawing) is Status.PLAYING
    assert status(drawing, ACES_ONLY) is Status.STUCK


def test_a_discard_two_moves_away_keeps_the_deal_alive():
    assert status("AC AD 5H 2C 3D / AS AH 9H / - / - / -") is Status.PLAYING


def test_useless_moves_dont_keep_the_deal_alive():
    assert status("AH 5H AD AS / AC 3C / - / - / -", ACES_ONLY) is Status.STUCK
    assert status("2C AS AD AC / AH / - / - / -") is Status.STUCK
