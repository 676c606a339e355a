from collections import Counter

import pytest

from game.engine import format_deck, shuffle
from game.engine._shuffle import _below

# Stored games and shared seeds depend on these. They must never change.
VECTORS = {
    "": "6S 5S 2C 5C TC 8C 3S 9S 7S 6C 8H TS 3C 4C TD 7H 3H 4S 2D 7C 9D 6D KS 2S 4D 7D "
    "TH 6H 9H AD JH QD JS KC JD 9C 8S 5D KH 2H QS 8D AH 3D 4H AS QH KD JC AC 5H QC",
    "aces": "9D JH 3S 4C QC 6S 4H TC KD AD 9S 2S 4S 3C 8H 2C KH 9H QH 8S AC TH 2D 5H JD 6C "
    "8C 7S 5D 2H AS 7H JS 6H 3H 7D TS 6D QS JC QD TD 3D 7C KS 5C 9C 8D 5S AH 4D KC",
    "12345": "TD 5C QH JC 8C QS 7D QC AS 9D 8D 8S AC KC 2S 6D TC 7S 4S 3S 5S KH JS 2H 4C 9S "
    "5D JD 7H 2C 4H 4D TS 5H KS QD 8H 7C KD 3H JH 9H 3C 6S TH 6C AD 2D 9C 6H AH 3D",
    "Zoë 李明 🂡": "9C 8D JS 7D AH KC TH 9H 3C 6D KD 5C 8H QD 7C 3H AC 6S 9D 7H 5S 4D AS QC TS AD "
    "4C 3D JH TC 2D 4S JD 9S 5D KH TD 3S 2H 2S 7S QH 2C 6H 8C QS KS 5H 8S JC 6C 4H",
}


@pytest.mark.parametrize(("seed", "deck"), VECTORS.items(), ids=range(len(VECTORS)))
def test_a_seed_always_gives_the_same_deck(seed, deck):
    assert format_deck(shuffle(seed)) == deck


def test_an_unknown_version_is_refused():
    with pytest.raises(ValueError, match="no shuffle version 2"):
        shuffle("aces", 2)


@pytest.mark.parametrize("bound", [3, 33, 52])
def test_every_choice_has_the_same_share_of_the_bytes(bound):
    stream = iter(list(range(256)) * 2)
    counts = Counter(_below(bound, stream) for _ in range(2 * (256 // bound) * bound))
    assert set(counts.values()) == {2 * (256 // bound)}


def test_every_card_is_as_likely_in_every_place():
    rounds = 5200
    counts = Counter(place for seed in range(rounds) for place in enumerate(shuffle(str(seed))))
    expected = rounds / 52
    chi_squared = sum((count - expected) ** 2 / expected for count in counts.values())
    # A fair shuffle gives 2,652 with a standard deviation of 74.
    assert len(counts) == 52 * 52
    assert 2350 < chi_squared < 2950
