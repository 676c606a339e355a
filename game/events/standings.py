"""An event's points. They are summed from its racers, so they follow rulings, bans and merges."""

from typing import NamedTuple

from django.db.models import Count, Max, Sum

from game.common.sharing import Shared
from game.events.models import Event
from game.races import bot_names
from game.races.models import BOTS, Racer

ROWS_A_PAGE = 50
_shared = Shared()


class Standing(NamedTuple):
    rank: int
    player: int
    name: str
    bot: bool
    points: int
    #: How many deals gave them a rank.
    deals: int
    #: None unless it is one of the server's bots, whose ``name`` is English.
    bot_kind: str | None

    @property
    def name_shown(self) -> str:
        return bot_names.name_shown(self.name, self.bot_kind)


def standings_of(event: Event) -> list[Standing]:
    """Most points first. Players with equal points share a rank."""
    return _shared.get((event.public_id, event.dealt, event.phase), lambda: _add_up(event))


def _add_up(event: Event) -> list[Standing]:
    ranked = Racer.objects.filter(race__event_deal__event=event, rank__isnull=False)
    players = ranked.values_list("game__player_id", "game__player__name", "game__player__is_bot")
    rows = players.annotate(kind=Max("bot"), total=Sum("points"), played=Count("pk"))
    ranks: dict[int, int] = {}
    return [
        Standing(
            ranks.setdefault(points, place),
            player,
            BOTS.get(kind, name),
            bot,
            points,
            deals,
            kind or None,
        )
        for place, (player, name, bot, kind, points, deals) in enumerate(
            rows.order_by("-total", "game__player_id"), 1
        )
    ]
