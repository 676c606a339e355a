"""What one showdown does to its players' skills. It needs no Django, so a simulation can use it."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

#: A rating is provisional until it rests on this many deals.
SETTLED_AFTER = 10
#: The model learns less from each player as a field grows, and costs the square of its size.
#: So a larger field is rated as heats, drawn by lot.
_HEAT = 8

_model = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _model.mu
    sigma: float = _model.sigma

    @property
    def rating(self) -> int:
        """As it is shown. A newcomer has 1500."""
        return round(1500 + 25 * (self.mu - _model.mu))


#: About where they end when benchmarks/ratings.py rates them like anyone else.
BOT_SKILLS = {"novice": Skill(3, 1), "casual": Skill(9, 1), "expert": Skill(53, 1)}


class Finisher(NamedTuple):
    rank: int
    skill: Skill
    is_bot: bool = False


def rate(field: Sequence[Finisher], lot: str) -> list[Skill | None]:
    """Each finisher's new skill, or None if the showdown doesn't count for them.

    ``lot`` decides the heats, so ``field`` must be in an order that says nothing of the result.
    """
    order = random.Random(lot).sample(range(len(field)), len(field))
    heats = math.ceil(len(field) / _HEAT)
    skills: dict[int, Skill | None] = {}
    for heat in (order[first::heats] for first in range(heats)):
        skills.update(zip(heat, _rate_heat([field[at] for at in heat]), strict=True))
    return [skills[at] for at in range(len(field))]


def _rate_heat(heat: list[Finisher]) -> list[Skill | None]:
    """Bots lift nobody past the strongest of them, and count for nothing to anyone above it."""
    ceiling = max((each.skill.mu for each in heat if each.is_bot), default=-math.inf)
    people = [each for each in heat if not each.is_bot]
    among_people = iter(_updated(people))
    skills: list[Skill | None] = []
    for each, among_all in zip(heat, _updated(heat), strict=True):
        without_bots = None if each.is_bot else next(among_people)
        if each.is_bot or among_all is None or each.skill.mu >= ceiling:
            skills.append(without_bots)
        else:
            most = max(ceiling, (without_bots or each.skill).mu)
            skills.append(among_all._replace(mu=min(among_all.mu, most)))
    return skills


def _updated(heat: list[Finisher]) -> list[Skill | None]:
    if len(heat) < 2:
        return [None] * len(heat)
    teams = [[_model.rating(*each.skill)] for each in heat]
    rated = _model.rate(teams, ranks=[float(each.rank) for each in heat])
    return [Skill(player.mu, player.sigma) for (player,) in rated]
