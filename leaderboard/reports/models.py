from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from game.play.models import Game
from game.players.models import Player

LONGEST_NOTE = 500


class Report(models.Model):
    class Reason(models.TextChoices):
        CHEATING = "cheating", gettext_lazy("Unfair play")
        NAME = "name", gettext_lazy("An offensive or misleading name")
        OTHER = "other", gettext_lazy("Something else")

    reporter = models.ForeignKey(Player, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    #: The player's name at the time, since they may change it.
    name = models.TextField("name when reported")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    reason = models.CharField(max_length=8, choices=Reason)
    note = models.TextField(blank=True)
    made_at = models.DateTimeField(default=timezone.now)
    #: Null while it waits for a moderator.
    closed_at = models.DateTimeField(null=True)
    outcome = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
        default_permissions = ["view"]
        indexes = [models.Index(fields=["closed_at"], name="reports_by_closing")]

    def __str__(self) -> str:
        return f"Report of {self.name}"
