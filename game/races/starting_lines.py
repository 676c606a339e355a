"""Storing a new race with its games, for a room or an event."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from game.engine import format_deck, shuffle
from game.play.models import Game
from game.play.modes import Mode
from game.players.bots import ensure_bot
from game.races.bots import write_script
from game.races.models import Race, Racer
from game.races.showdowns import dealer

LONGEST = timedelta(minutes=5)
#: A thin field takes bots in this order, until it has four racers.
_FILLERS = ["casual", "expert", "novice"]


class Starter(NamedTuple):
    """A person or one of the server's bots, and their seat if the race has a room."""

    player: int | None
    bot: str = ""
    member: int | None = None


def fillers_for(people: int) -> list[str]:
    return _FILLERS[: max(0, len(_FILLERS) + 1 - people)]


def disguised_deck(seed: str) -> str:
    """Renaming the suits changes nothing in play, and disguises a deal that was seen before."""
    suits = "".join(secrets.SystemRandom().sample("CDHS", 4))
    return format_deck(shuffle(seed)).translate(str.maketrans("CDHS", suits))


def create_race(
    starters: Sequence[Starter],
    deal: dict[str, str],
    starts_at: datetime,
    round_seconds: int | None,
    **fields: object,
) -> Race:
    """``deal`` is the games' deck, rules and level. With ``round_seconds``, it is a showdown."""
    race = Race.objects.create(
        starts_at=starts_at,
        ends_at=starts_at + (dealer.longest(round_seconds) if round_seconds else LONGEST),
        round_seconds=round_seconds,
        opens_at=starts_at if round_seconds else None,
        **fields,
    )
    games = Game.objects.bulk_create(
        Game(
            player_id=each.player or ensure_bot(each.bot).pk,
            mode=Mode.SHOWDOWN if round_seconds else Mode.RACE,
            started_at=starts_at,
            closes_at=race.ends_at,
            **deal,
        )
        for each in starters
    )
    Racer.objects.bulk_create(map(_racer, [race] * len(games), starters, games))
    return race


def _racer(race: Race, starter: Starter, game: Game) -> Racer:
    script = write_script(starter.bot, game, race.round_seconds) if starter.bot else []
    return Racer(
        race=race,
        member_id=starter.member,
        game=game,
        bot=starter.bot,
        script=script,
        next_ms=script[0][1] if script and not race.round_seconds else None,
    )
