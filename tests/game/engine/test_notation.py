import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine import (
    NotationError,
    format_deck,
    parse_action,
    parse_deck,
    parse_position,
    parse_start,
    shuffle,
)
from tests.support.decks import WINNABLE
from tests.support.strategies import small_positions

CARDS = WINNABLE.split()


@given(st.text())
def test_a_deck_round_trips(seed):
    assert parse_deck(format_deck(shuffle(seed))) == shuffle(seed)


@given(small_positions())
def test_a_position_round_trips(position):
    assert parse_position(str(position)) == position


@pytest.mark.parametrize("text", ["x1", "x4", "m13", "m42", "d", "u"])
def test_an_action_round_trips(text):
    assert str(parse_action(text)) == str(parse_action(text.upper())) == text


@pytest.mark.parametrize("text", ["", "x0", "x5", "m11", "m15", "m1", "dd", "x\u0661", "finish"])
def test_anything_else_is_not_an_action(text):
    with pytest.raises(NotationError, match="not an action"):
        parse_action(text)


@pytest.mark.parametrize(
    "text",
    [
        WINNABLE.lower(),
        WINNABLE.replace("T", "10"),
        WINNABLE.translate(str.maketrans("CDHS", "♣♦♥♠")),
        " ".join(c + "\ufe0f" for c in WINNABLE.translate(str.maketrans("CDHS", "♣♦♥♠")).split()),
        ",".join(CARDS),
        ", ".join(CARDS) + ",",
        ";".join(f'"{card}"' for card in CARDS),
        str(CARDS),
        "\ufeff" + "\r\n".join(CARDS) + "\r\n\r\n",
        "\u00a0".join(CARDS),
        "\t".join(CARDS),
        "\uff0c".join("".join(chr(ord(letter) + 0xFEE0) for letter in card) for card in CARDS),
    ],
    ids=range(12),
)
def test_a_deck_reads_however_it_was_typed(text):
    assert format_deck(parse_deck(text)) == WINNABLE


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (" ".join(CARDS[:-1]), "The deck is missing KH."),
        (" ".join([*CARDS, "AS"]), "The deck repeats AS."),
        (" ".join([*CARDS[:-1], "AS"]), "The deck repeats AS and is missing KH."),
        ("\n".join([*CARDS[:-1], "AS"]), "The deck repeats AS (line 52) and is missing KH."),
        ("4D AS\n8C 1C", "Line 2: '1C' is not a card."),
        ("AS", "The deck is missing 2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C and 43 more."),
        (" \n", "The deck is empty."),
        ("AH / AS / AC / AD", "This has 4 parts, not 5."),
        ("AH / AS / AC / 2D / -", "The position is missing AD."),
        ("AH 2C / AS / AC / AD 2C / -", "The position repeats 2C."),
        ("AH / AS / AC / AD / 2C 3C", "can't hold 2"),
    ],
    ids=range(11),
)
def test_a_bad_deck_or_position_names_its_fault(text, error):
    with pytest.raises(NotationError) as raised:
        parse_start(text)
    assert error in str(raised.value)


@given(st.text() | st.text("AK2T10CDHS♠ ,/-\n"))
def test_nonsense_is_only_ever_a_short_notation_error(text):
    with pytest.raises(NotationError) as raised:
        parse_start(text + " ?")
    assert len(str(raised.value)) < 300
