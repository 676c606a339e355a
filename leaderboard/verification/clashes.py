"""Which game counts, when a merge gives one player two of a day."""

from typing import Any, NamedTuple

from django.db.models import Exists, Min, OuterRef

from game.play.models import Game, LogEntry
from game.play.progress import Closing
from game.players.models import Player


class Clash(NamedTuple):
    """Each game has its day, and its best ending's ``cards_left`` or None."""

    kept: Game
    set_aside: Game
    #: Whether the game set aside has an action.
    is_loss: bool


def clashes_between(guest: Player, account: Player) -> list[Clash]:
    """The game begun first counts, unless it has no action and the other has.

    The better one mustn't, or a guest could try the deal again knowing its cards.
    """
    dailies = Game.objects.dailies()
    days = dailies.filter(player=guest, day__in=dailies.filter(player=account).values("day"))
    actions = LogEntry.objects.filter(game=OuterRef("pk")).exclude(action=Closing.EXPIRE.value)
    games: list[Any] = list(
        dailies.filter(player__in=[guest, account], day__in=days.values("day"))
        .select_related("day")
        .annotate(is_played=Exists(actions), cards_left=Min("endings__cards_left"))
        .order_by("day__date", "-is_played", "started_at", "pk")
    )
    pairs = zip(games[::2], games[1::2], strict=True)
    return [Clash(kept, other, other.is_played) for kept, other in pairs]
