"""Learning the network's weights by self-play. The same seed gives the same bytes."""

from collections.abc import Callable

from game.bot import _weights
from game.bot._mind import Mind, chance_from
from game.bot._network import LAYERS
from game.engine import ALL_CARDS, COLUMNS, Position, Rules

#: These gave the weights that the package holds.
TRAINING_SEED = "aces up"
TRAINING_GAMES = 4_000_000

_FIRST_RATE = 0.008
_FIRST_SPREADS = (0.05, 0.1, 0.05, 0.2)
_STAGES = 1000


def train(
    rules: Rules,
    games: int = TRAINING_GAMES,
    seed: str = TRAINING_SEED,
    played: Callable[[int], object] = lambda games: None,
) -> bytes:
    """The contents of a weights file. ``played`` is called after each batch of games."""
    chance = chance_from(seed)
    layers = [
        [spread * (chance.below(1001) / 500 - 1) for _ in range(size)]
        for size, spread in zip(LAYERS, _FIRST_SPREADS, strict=True)
    ]
    mind = Mind(rules, layers)
    mind.load(Position(((),) * COLUMNS, ALL_CARDS))
    for stage in range(_STAGES):
        batch = games * (stage + 1) // _STAGES - games * stage // _STAGES
        to_go = 1 - stage / _STAGES
        mind.dealer.train(batch, _FIRST_RATE * to_go * to_go, chance)
        played(batch)
    return _weights.pack(mind.network.layers())
