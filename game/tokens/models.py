import hashlib

from django.db import models
from django.utils import timezone

from game.players import names
from game.players.models import Player

#: Every secret starts with this, so that a person or a scanner can tell what it is.
PREFIX = "acesup_"


def digest_of(secret: str) -> str:
    """A secret is 256 random bits, so a quick hash without a salt is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


class Token(models.Model):
    """A named bot's token plays as the bot, and an account's only reads. Revoking deletes it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    #: Empty for a bot's token, so that a bot has at most one.
    label = models.CharField(max_length=names.LONGEST, blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    made_at = models.DateTimeField(default=timezone.now)
    last_used = models.DateField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("player", "label", name="one_token_a_label")]

    def __str__(self) -> str:
        return f"{self.player}: {self.label}" if self.label else str(self.player)

    @property
    def is_read_only(self) -> bool:
        return self.player.owner_id is None
