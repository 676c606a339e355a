"""Hypothesis strategies for positions and games."""

from hypothesis import strategies as st

from game.engine import ACE, ALL_CARDS, RULE_SETS, Position

rule_sets = st.sampled_from(list(RULE_SETS.values()))


@st.composite
def small_positions(draw, deals=2, on_table=9):
    """A few cards anywhere, the four aces among them."""
    chance = draw(st.randoms(use_true_random=True))
    in_stock = 4 * chance.randint(0, deals)
    others = [card for card in ALL_CARDS if card.rank != ACE]
    cards = [card for card in ALL_CARDS if card.rank == ACE]
    cards += chance.sample(others, max(0, in_stock + chance.randint(1, on_table) - 4))
    chance.shuffle(cards)
    columns = [[], [], [], []]
    for card in cards[in_stock:]:
        chance.choice(columns).append(card)
    return Position(tuple(map(tuple, columns)), tuple(cards[:in_stock]))
