import pytest
from django.utils import translation
from django.utils.translation import gettext_lazy

from game.common.card_names import card_as_object, card_as_subject, card_name
from game.common.phrases import worded
from game.common.refusals import RefusedError
from game.engine import ALL_CARDS, Card, NotationError, Phrase, format_deck, parse_deck
from tests.support.made_up_language import made_up_german

GERMAN = {
    ("suit in a card's name", "hearts"): "Herz",
    ("card as subject", "the king of %(suit)s"): "der %(suit)s-König",
    ("card as object", "the king of %(suit)s"): "den %(suit)s-König",
    "%(subject)s is higher.": "%(subject)s ist höher.",
    "It uncovers %(card)s, which can then go.": "%(card)s legt das frei.",
}


@pytest.fixture
def german(tmp_path):
    with made_up_german(tmp_path, GERMAN), translation.override("de"):
        yield


def test_in_english_a_card_has_the_engines_name():
    for card in ALL_CARDS:
        assert card_name(card) == card.name
        assert card_as_subject(card) == card_as_object(card) == f"the {card.name}"


def test_a_card_takes_the_form_of_its_place_in_the_sentence(german):
    higher = Phrase("%(subject)s is higher.", subject=Card(13, "H"))
    uncovers = Phrase("It uncovers %(card)s, which can then go.", card=Card(13, "H"))
    assert higher == "The king of hearts is higher."
    assert worded(higher) == "Der Herz-König ist höher."
    assert worded(uncovers) == "Den Herz-König legt das frei."


@pytest.mark.parametrize(
    ("deck", "said"),
    [
        ("2C\n%(x)s", "LINE 2: '%(x)s' IS NOT A CARD. WRITE RANK THEN SUIT, LIKE 4D OR QS."),
        (f"{format_deck(ALL_CARDS)}\n2C 3C", "THE DECK REPEATS 2C (LINE 2), 3C (LINE 2)."),
        ("2C 2C", "THE DECK REPEATS 2C AND IS MISSING 3C, 4C, 5C, 6C, 7C, 8C, 9C, TC AND 43 MORE."),
    ],
)
def test_every_part_of_a_decks_fault_is_translated(german, deck, said):
    with pytest.raises(NotationError) as raised:
        parse_deck(deck)
    assert worded(raised.value) == said


def test_other_text_is_left_alone(german):
    assert worded(ValueError("The game is won.")) == "The game is won."


def test_a_refusal_takes_a_lazy_reason(german):
    assert RefusedError(gettext_lazy("The game is won.")).reasons == ["THE GAME IS WON."]
