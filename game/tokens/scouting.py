"""On a members-only site each person has one identity, so their bots must not scout for them."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from game.common.refusals import RefusedError
from game.players.models import Player


def check_may_start_daily(player: Player, day: int) -> None:
    """A game that is only stuck or won isn't finished, since undo would reopen it."""
    owner = player.owner
    if owner and not owner.games.filter(day=day, set_aside=False, closed=True).exists():
        reason = _(
            "On this site a bot plays today’s deal after its owner. "
            "%(name)s must play it and press Finish first."
        )
        raise RefusedError(reason % {"name": owner.name}, 403)


def check_may_sit_with(player: Player, seated: QuerySet[Player]) -> None:
    """Of an account and its bots, only one may be in a room or an event."""
    account = player.owner_id or player.pk
    if other := seated.filter(Q(pk=account) | Q(owner=account)).exclude(pk=player.pk).first():
        reason = _(
            "%(name)s has joined already. On this site, only one of a member and their bots "
            "can be in a room or an event."
        )
        raise RefusedError(reason % {"name": other.name}, 403)
