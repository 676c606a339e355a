"""Ending a race early, so that those who are done don't wait for bots or for absent racers."""

from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone

from game.play.models import Game
from game.races.bots import store_due_moves
from game.races.models import Race, Racer
from game.races.results import close_games

#: How long a racer may go without an action once another person is done. racing.js warns them.
_IDLE = timedelta(seconds=60)
#: The same for one who is disconnected, or has never acted.
_AWAY = timedelta(seconds=30)


def end_if_nobody_is_playing(race: Race) -> None:
    """Close the absent racers' games as they stand, and play the bots' games to their ends."""
    now = timezone.now()
    if race.settled or race.round_seconds or now < race.starts_at:  # a showdown's rounds do this
        return
    people = race.racers.filter(bot="").select_related("member")
    done = [each.done_at for each in people if each.done_at]
    stragglers = [each for each in people if each.time_ms is None]
    for racer in stragglers:
        if not done or now < _waited_for_until(racer, race.starts_at, min(done)):
            return
    if close_games(Game.objects.filter(pk__in=[racer.game_id for racer in stragglers])):
        store_due_moves(race.racers.exclude(bot="").values_list("pk", flat=True), race.ends_at)
        close_games(Game.objects.filter(racer__race=race))


def _waited_for_until(racer: Racer, starts_at: datetime, first_done_at: datetime) -> datetime:
    acted_ms = Game.objects.filter(pk=racer.game_id).aggregate(at=Max("log__at_ms"))["at"]
    if acted_ms is None:
        return starts_at + _AWAY
    acted_at = starts_at + timedelta(milliseconds=acted_ms)
    seen_at = max(acted_at, racer.member.here_until) if racer.member else acted_at
    return min(seen_at + _AWAY, max(acted_at, first_done_at) + _IDLE)
