"""Players that see only what a person sees, and the levels that they measure.

The names in ``__all__`` are the public interface.

>>> from game.engine import STANDARD, parse_position
>>> position = parse_position("AH 5H KS / AS AD 9H / AC / - / -")
>>> hint(View.of(position, STANDARD)).reason
'It uncovers the 5 of hearts, which can then go.'
"""

from game.bot._fair import Careless as Careless
from game.bot._fair import Casual, Expert, Novice, Playthrough, View
from game.bot._fair import Sound as Sound
from game.bot._fair import Stakes as Stakes
from game.bot._fair import stakes_of as stakes_of
from game.bot._hints import Hint, hint
from game.bot._known_seeds import known_seeds
from game.bot._levels import (
    BANDS,
    Level,
    casual_wins,
    find_seed,
    key_decisions,
    level_of,
    novice_wins,
    sound_wins,
)
from game.bot._levels import SOUND_BAND as SOUND_BAND
from game.bot._levels import is_fair as is_fair
from game.bot._levels import least_key_decisions as least_key_decisions
from game.bot._proportions import NINETY_FIVE as NINETY_FIVE
from game.bot._proportions import wilson_interval as wilson_interval
from game.bot._training import TRAINING_GAMES as TRAINING_GAMES
from game.bot._training import TRAINING_SEED as TRAINING_SEED
from game.bot._training import train

__all__ = [
    "BANDS",
    "Casual",
    "Expert",
    "Hint",
    "Level",
    "Novice",
    "Playthrough",
    "View",
    "casual_wins",
    "find_seed",
    "hint",
    "key_decisions",
    "known_seeds",
    "level_of",
    "novice_wins",
    "sound_wins",
    "train",
]
