"""Turning a game's endings into results: once when they are pending, and again on request."""

import logging

from game.play import writing
from game.play.models import Ending, Game
from game.players.models import Player
from leaderboard._checking import judge
from leaderboard.models import Result, Ruling, Sighting
from leaderboard.placing import replacing

_logger = logging.getLogger(__name__)
_VERDICT = ["status", "reason", "flag", "cards_left", "time_ms", "peeked", "undos"]


def record_results(game: Game) -> bool:
    """Verify or reject whatever is pending. Says whether there was anything to do."""
    pending = Ending.objects.filter(game=game, pending=True)
    endings = list(pending)
    if not endings or game.day is None:
        return False
    if not game.day.graded:
        return False  # solving here would tie up a thread for each ending, so they wait for it
    # Replaying comes first, so that the transaction is short.
    circumstances = _circumstances(game)
    results = judge(game, game.day, endings)

    with replacing(game.player_id, games=[game]):
        if _circumstances(game) != circumstances or circumstances[0] != game.player_id:
            return False  # the sweep will bring it back
        # Another worker may have recorded some of these while this one replayed.
        unclaimed = set(pending.values_list("pk", flat=True))
        results = [result for result in results if result.ending_id in unclaimed]
        Result.objects.bulk_create(results)
        pending.filter(pk__in=[result.ending_id for result in results]).update(pending=False)

    for result in results:
        if result.status == Result.Status.REJECTED:
            _logger.warning("Rejected an ending of game %s: %s", game, result.reason)
    return bool(results)


def verify_again(game: Game, **ruling: object) -> None:
    """Judge the game's recorded endings afresh, after changing these fields of its ruling."""
    assert game.day is not None
    with replacing(game.player_id, games=[game]):
        if ruling:
            Ruling.objects.update_or_create(game=game, defaults=ruling)
        recorded = dict(Result.objects.filter(game=game).values_list("ending_id", "pk"))
        results = judge(game, game.day, list(game.endings.filter(result__isnull=False)))
        for result in results:
            result.pk = recorded[result.ending_id]
        Result.objects.bulk_update(results, _VERDICT, batch_size=100)


def hand_over(guest: Player, account: Player, **_: object) -> str:
    with replacing(guest.pk, account.pk):
        set_aside = writing.hand_over(guest, account)
    seen = Sighting.objects.filter(player=account).values("deck")
    for game in account.games.filter(day__deck__in=seen).select_related("day"):
        verify_again(game)
    if not set_aside:
        return ""
    days = "one day" if set_aside == 1 else f"{set_aside} days"
    return f"You had two games of {days}. The one begun first counts, and the other is unranked."


def _circumstances(game: Game) -> tuple[object, ...]:
    """What a merge or a moderator could change during a replay."""
    fields = ["player_id", "ruling__approved_to", "ruling__disqualified_for"]
    return Game.objects.filter(pk=game.pk).values_list(*fields).first() or (None,)
