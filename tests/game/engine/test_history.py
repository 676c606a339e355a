import pytest

from game.engine import (
    FULL_STOCK,
    STANDARD,
    History,
    IllegalActionError,
    Status,
    parse_action,
    parse_position,
)


def played(drawing, actions, rules=STANDARD):
    return History.start(parse_position(drawing), rules).replay(map(parse_action, actions.split()))


def names(actions):
    return " ".join(map(str, actions))


def test_undo_goes_back_to_any_depth_deals_included():
    drawing = "AH / 5H / 9C / AS / 2C 3D 4S 5C AC AD 6C 7C"
    history = played(drawing, "x2 m32 d u u u")
    assert (str(history.position), history.undos, history.line()) == (drawing, 3, [])
    with pytest.raises(IllegalActionError, match="nothing to undo"):
        history.play(parse_action("u"))


def test_only_undoing_a_deal_is_peeking_and_it_lasts():
    drawing = "AH / 5H / 9C / AS / 2C 3D 4S 5C AC AD 6C 7C"
    assert not played(drawing, "x2 u d x1 u").peeked
    assert played(drawing, "d u").peeked
    assert played(drawing, "x2 d u u x2").peeked


def test_after_an_ending_only_undo_is_legal():
    stuck = played("2C AS AD AC / AH / 3H / - / -", "x3")
    assert (stuck.status, names(stuck.legal_actions())) == (Status.STUCK, "u")
    with pytest.raises(IllegalActionError, match="No discard"):
        stuck.play(parse_action("m13"))
    assert stuck.play(parse_action("u")).status is Status.PLAYING

    won = played("AC 2D / AD / AH / AS / 3C 4C 5C 6C", "x1")
    assert (won.status, won.cards_left, names(won.legal_actions())) == (Status.WON, 4, "u")
    with pytest.raises(IllegalActionError, match="won"):
        won.play(parse_action("d"))


def test_auto_finish_plays_discards_that_win_and_one_undo_takes_all_back():
    drawing = "AC / AD / AH / AS / 5D 2H 9H KH"
    won = played(drawing, "d", FULL_STOCK)
    assert (won.status, str(won.position)) == (Status.WON, "AC / AD / AH / AS / -")
    assert [f"{move} {card}" for move, card in won.auto_finished] == [
        "x2 2H",
        "x1 5D",
        "x3 9H",
        "x4 KH",
    ]
    assert names(won.line()) == "d x2 x1 x3 x4"
    assert str(won.play(parse_action("u")).position) == drawing


def test_auto_finish_waits_for_an_empty_stock():
    history = played("AC 2D / AD / AH / AS 2H / 3C 4C 5C 6C", "x1")
    assert (history.status, history.auto_finished) == (Status.PLAYING, ())


def test_auto_finish_leaves_a_win_that_needs_a_move_to_the_player():
    history = played("AC 2H / 3C AD / AH / AS 4H / -", "x4")
    assert (history.status, history.cards_left) == (Status.PLAYING, 6)


def test_the_discard_pile_follows_undo():
    drawing = "AH / 5H / 9H / AS / AC AD 6C 7C"
    assert str(played(drawing, "x2 x3").last_discard) == "9H"
    assert str(played(drawing, "x2 x3 u").last_discard) == "5H"
    assert played(drawing, "x2 u").last_discard is None
