"""Practice deals of each level, found ahead of need so that a game starts at once."""

from collections import Counter
from itertools import product

from django.db import transaction

from game import solver
from game.bot import BANDS, Level, find_seed
from game.deals.models import Spare
from game.deals.seeds import secret_seeds
from game.engine import RULE_SETS, Rules

#: For each level and rule set. Uncompiled, finding a deal slows the whole process for seconds.
WANTED = 8 if solver.COMPILED else 1

_QUICK_SECONDS = 0.07
_LONGEST_SECONDS = 20


class NoDealError(Exception):
    def __init__(self, level: Level) -> None:
        super().__init__(f"No {level} deal is ready yet. Try again soon, or choose random.")


def take_seed(level: Level, rules: Rules) -> str:
    """The seed of a deal of that level: a new one if that is quick, or else one played before."""
    kind = Spare.objects.filter(level=level, rules=rules.name)
    for spare in kind.filter(taken=False).order_by("id"):
        if kind.filter(pk=spare.pk, taken=False).update(taken=True):
            return spare.seed
    if seed := find_seed(level, rules, secret_seeds(_QUICK_SECONDS)):
        return _store(seed, level, rules, taken=True)
    if played := kind.order_by("?").first():
        return played.seed
    if seed := find_seed(level, rules, secret_seeds(_LONGEST_SECONDS)):
        return _store(seed, level, rules, taken=True)
    raise NoDealError(level)


def add_one(up_to: int) -> bool:
    """Find a deal of the scarcest kind. Says False if each kind has ``up_to`` already."""
    ready = Counter(Spare.objects.filter(taken=False).values_list("rules", "level"))
    name, level = min(product(RULE_SETS, BANDS), key=lambda kind: ready[kind])
    if ready[name, level] >= up_to:
        return False
    if seed := find_seed(level, RULE_SETS[name], secret_seeds(_LONGEST_SECONDS)):
        _store(seed, level, RULE_SETS[name], taken=False)
    return True


@transaction.atomic
def _store(seed: str, level: Level, rules: Rules, taken: bool) -> str:
    Spare.objects.create(seed=seed, level=level, rules=rules.name, taken=taken)
    played = Spare.objects.filter(level=level, rules=rules.name, taken=True).order_by("-id")
    Spare.objects.filter(pk__in=list(played.values_list("pk", flat=True)[50:])).delete()
    return seed
