import copy
import json
import pickle

import pytest

from game.engine import Card, Phrase

PHRASE = Phrase("%(subject)s takes %(card)s.", subject=Card(12, "H"), card=Card(2, "H"))


def test_a_phrase_is_its_english():
    assert PHRASE == "The queen of hearts takes the 2 of hearts."
    assert json.dumps(PHRASE) == '"The queen of hearts takes the 2 of hearts."'


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))]
)
@pytest.mark.parametrize("phrase", [PHRASE, Phrase("%(text)s is no card.", text="100%(x)s")])
def test_a_copy_keeps_the_template_and_the_values(duplicate, phrase):
    made = duplicate(phrase)
    assert (made, made.template, made.values) == (phrase, phrase.template, phrase.values)
