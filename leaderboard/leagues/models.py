import secrets
import uuid

from django.db import models
from django.urls import reverse

from game.common.links import site_path
from game.players import names
from game.players.models import Player


def new_invitation() -> str:
    return secrets.token_hex(12)


class League(models.Model):
    """A private view of the boards. It stores no results of its own."""

    public_id = models.UUIDField(unique=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=names.LONGEST)
    invitation = models.CharField(
        max_length=24, unique=True, default=new_invitation, editable=False
    )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.public_id])

    @property
    def socket_path(self) -> str:
        return site_path(f"/ws/leagues/{self.public_id}/")

    @property
    def invitation_path(self) -> str:
        return reverse("invitation", args=[self.invitation])


class Membership(models.Model):
    """A league is run by whichever of its members joined first."""

    league = models.ForeignKey(League, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    #: No longer a member. The row keeps them out until the invitation is replaced.
    removed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "player"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.player} in {self.league}"
