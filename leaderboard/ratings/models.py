from django.db import models

from game.players.models import Player
from game.races.models import Race
from leaderboard.ratings.skills import SETTLED_AFTER, Skill


class Rating(models.Model):
    """A player's skill after one showdown. Every row follows from the racers' stored ranks."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    race = models.ForeignKey(Race, models.CASCADE, related_name="ratings")
    mu = models.FloatField()
    sigma = models.FloatField()
    #: How many showdowns it rests on, with this one.
    deals = models.PositiveIntegerField()
    is_latest = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "race"], name="one_rating_a_race")]
        indexes = [models.Index(fields=["-mu"], condition=models.Q(is_latest=True), name="ladder")]

    def __str__(self) -> str:
        return str(self.value)

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @property
    def value(self) -> int:
        return self.skill.rating

    @property
    def is_provisional(self) -> bool:
        return self.deals < SETTLED_AFTER
