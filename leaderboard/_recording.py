"""Turning a game's pending endings into results, exactly once."""

import logging

from django.db import transaction

from game.play.models import Ending, Game
from game.players.models import Player
from leaderboard._checking import judge
from leaderboard.models import Result

_logger = logging.getLogger(__name__)


def record_results(game: Game) -> bool:
    """Verify or reject whatever is pending. Says whether there was anything to do."""
    pending = Ending.objects.filter(game=game, pending=True)
    endings = list(pending)
    if not endings or game.day is None:
        return False
    if not game.day.graded:
        return False  # solving here would tie up a thread for each ending, so they wait for it
    # Replaying comes first, so that the transaction is short.
    results = judge(game, game.day, endings, game.day.best)

    with transaction.atomic():
        # Workers take turns at one game. The lock still lets its moves be logged.
        Game.objects.select_for_update(no_key=True).get(pk=game.pk)
        # Another worker may have recorded some of these while this one replayed.
        unclaimed = set(pending.values_list("pk", flat=True))
        results = [result for result in results if result.ending_id in unclaimed]
        Result.objects.bulk_create(results)
        pending.filter(result__isnull=False).update(pending=False)
        _mark_best(game)

    for result in results:
        if result.reason:
            _logger.warning("Rejected an ending of game %s: %s", game, result.reason)
    return bool(results)


def copy_bot_mark(
    instance: Player, created: bool, update_fields: frozenset[str] | None, **_: object
) -> None:
    """Keep a player's results in step when staff mark them as a bot, or unmark them."""
    if not created and (update_fields is None or "is_bot" in update_fields):
        stale = Result.objects.filter(game__player=instance, by_bot=not instance.is_bot)
        stale.update(by_bot=instance.is_bot)


def _mark_best(game: Game) -> None:
    results = Result.objects.filter(game=game)
    verified = results.filter(status=Result.Status.VERIFIED).order_by(
        "cards_left", "ending__version"
    )
    for flag, rivals in (
        ("is_best", verified),
        ("is_best_unpeeked", verified.filter(peeked=False)),
    ):
        best = rivals.first()
        if best is not None and not getattr(best, flag):
            results.filter(**{flag: True}).update(**{flag: False})
            results.filter(pk=best.pk).update(**{flag: True})
