"""Practice deals of each level, found ahead of need so that a game starts at once."""

import secrets
import time
from collections import Counter
from itertools import product, takewhile

from game import solver
from game.bot import BANDS, Level, find_seed, known_seeds
from game.deals.models import Spare
from game.deals.seeds import secret_seeds
from game.engine import RULE_SETS, Rules

#: Spares to keep of each level and rule set. Without a compiler, finding one is too slow.
WANTED = 8 if solver.COMPILED else 0


def take_seed(level: Level, rules: Rules) -> str:
    """Use up a spare of that level. If none is ready, return one of the package's seeds."""
    return _take_spare(level, rules) or secrets.choice(known_seeds(level, rules))


def take_fresh_seed(level: Level, rules: Rules, seconds: float = 1) -> str:
    """As ``take_seed``, but if no spare is ready, search that long before falling back."""
    until = time.monotonic() + (seconds if solver.COMPILED else 0)
    candidates = takewhile(lambda _: time.monotonic() < until, secret_seeds())
    return (
        _take_spare(level, rules) or find_seed(level, rules, candidates) or take_seed(level, rules)
    )


def _take_spare(level: Level, rules: Rules) -> str | None:
    for spare in Spare.objects.filter(level=level, rules=rules.name).order_by("id"):
        if Spare.objects.filter(pk=spare.pk).delete()[0]:  # unless another request was quicker
            return spare.seed
    return None


def add_one() -> bool:
    """Find a deal of the scarcest kind. Returns False if there are enough of each."""
    ready = Counter(Spare.objects.values_list("rules", "level"))
    name, level = min(product(RULE_SETS, BANDS), key=lambda kind: ready[kind])
    if ready[name, level] >= WANTED:
        return False
    seed = find_seed(level, RULE_SETS[name], secret_seeds())
    assert seed is not None  # the seeds never run out
    Spare.objects.create(seed=seed, level=level, rules=name)
    return True
