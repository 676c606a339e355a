import pytest

from game.bot import Expert, View, hint
from game.engine import (
    ACES_ONLY,
    RULE_SETS,
    STANDARD,
    History,
    Position,
    Status,
    parse_position,
    shuffle,
)


@pytest.mark.parametrize(
    ("position", "action", "reason"),
    [
        ("AH / 5H / AS AD / AC / -", "x2", "The ace of hearts is higher, and that empties"),
        ("AH / AS 5H KS / AD AC / - / -", "m24", "uncovers the 5 of hearts, which can then go"),
        ("5H / AH AS / AC AD / - / -", "m24", "uncovers the ace of hearts, which takes the 5"),
        ("AH / 2S / AD / AC / AS 3C 4C 5C", "d", "Nothing can be discarded."),
    ],
)
def test_a_hint_gives_a_reason_that_is_on_the_table(position, action, reason):
    given = hint(View.of(parse_position(position), STANDARD))
    assert (str(given.action), reason in given.reason) == (action, True)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=str)
def test_following_hints_ends_the_game_and_names_no_unseen_card(rules):
    as_expert = 0
    for number in range(60):
        start = Position.from_deck(shuffle(f"hints {number}"))
        game = History.start(start, rules)
        while game.status is Status.PLAYING:
            given = hint(View.of(game.position, rules))
            assert not [card for card in game.position.stock if card.name in given.reason]
            if "take a lower" in given.reason:
                assert not given.reason.startswith("The 2 ")
            game = game.play(given.action)
        as_expert += game.cards_left == Expert().play(start, rules).cards_left
    assert as_expert >= 57  # choosing afresh in mid-round can break a near tie the other way


def test_it_speaks_of_moving_only_where_a_card_could_move():
    position = parse_position("TC 3H / - / AS JC / 6D QS / AH AD AC 2C")
    assert hint(View.of(position, ACES_ONLY)).reason == "Nothing can be discarded."


def test_there_is_no_hint_at_an_ending():
    with pytest.raises(ValueError, match="over"):
        hint(View.of(parse_position("AH / AS / AD / AC / 2C 3C 4C 5C"), STANDARD))
