"""What one try does to the ratings of a player and a puzzle. It needs no Django."""

from typing import NamedTuple

from openskill.models import PlackettLuce

#: A rating is provisional while its deviation is above this.
_SETTLED = 150
#: A puzzle's first rating is a fair guess, so it moves less than a newcomer's.
FIRST_DEVIATION = 120

# In the units of a puzzle's first rating. With this beta, 400 points are about tenfold odds.
# A newcomer starts among the easiest puzzles. Tau keeps a long-standing rating able to move.
_model = PlackettLuce(mu=1000, sigma=300, beta=110, tau=8)


class Skill(NamedTuple):
    rating: float = _model.mu
    deviation: float = _model.sigma

    @property
    def shown(self) -> int:
        return round(self.rating)

    @property
    def is_provisional(self) -> bool:
        return self.deviation > _SETTLED


def rate(player: Skill, puzzle: Skill, solved: bool) -> tuple[Skill, Skill]:
    """The player's new skill, and the puzzle's."""
    teams = [[_model.rating(*player)], [_model.rating(*puzzle)]]
    (one,), (other,) = _model.rate(teams, scores=[float(solved), float(not solved)])
    return Skill(one.mu, one.sigma), Skill(other.mu, other.sigma)
