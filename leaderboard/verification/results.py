"""Turning pending endings into results, and moving a guest's results to an account."""

import logging
from collections.abc import Collection

from game.coach import assessments
from game.play.models import Ending, Game
from game.play.verification import Verdict
from game.players.models import Player
from leaderboard.boards.tallies import updating_boards
from leaderboard.models import Result, Sighting
from leaderboard.verification.clashes import clashes_between
from leaderboard.verification.rechecks import verify_again
from leaderboard.verification.verdicts import cases_of, judge

_logger = logging.getLogger(__name__)


def record_results(games: Collection[Game]) -> list[Game]:
    """Judge these games' pending endings, and store the results in one transaction.

    Their days must have been graded. Returns the games that got a result.
    """
    pending = Ending.objects.filter(pending=True)
    # Replaying comes first, so that the transaction is short.
    before, results, assessed = _owners_and_rulings(games), [], {}
    for case in cases_of(games, pending):
        try:
            judged, assessed[case.game] = judge(case)
            results += judged
        except Exception:  # the other games must go on
            _logger.exception("Couldn't verify game %s.", case.game)
    if not results:
        return []

    with updating_boards(*(game.player_id for game in games), games=games):
        # Skip games that changed during the replay, and endings that another worker has recorded.
        unchanged = {row[:2] for row in before & _owners_and_rulings(games)}
        unclaimed = set(pending.filter(game__in=games).values_list("pk", flat=True))
        results = [
            result
            for result in results
            if result.ending_id in unclaimed
            and (result.game.pk, result.game.player_id) in unchanged
        ]
        Result.objects.bulk_create(results)
        assessments.save(assessed[game] for game in {result.game for result in results})
        pending.filter(pk__in=[result.ending_id for result in results]).update(pending=False)

    for result in results:
        if result.status == Verdict.REJECTED:
            _logger.warning("Rejected an ending of game %s: %s", result.game, result.reason)
    return list({result.game: None for result in results})


def transfer_games(guest: Player, account: Player) -> int:
    """Give ``account`` the guest's games. Where both began a day, one game is set aside.

    Returns how many of those had been played.
    """
    seen = Sighting.objects.filter(player=account).values("deck")
    seen_as_staff = list(guest.games.filter(day__deck__in=seen).values_list("pk", flat=True))
    with updating_boards(guest.pk, account.pk):
        clashes = clashes_between(guest, account)
        Game.objects.filter(pk__in=[each.set_aside.pk for each in clashes]).update(set_aside=True)
        Game.objects.filter(player=guest).update(player=account)
    for game in Game.objects.filter(pk__in=seen_as_staff):
        verify_again(game)
    return sum(each.is_loss for each in clashes)


def _owners_and_rulings(games: Collection[Game]) -> set[tuple[object, ...]]:
    """Each game's player and ruling, which a merge or a moderator may change during a replay."""
    fields = ["pk", "player_id", "ruling__approved_to", "ruling__disqualified_for"]
    return set(Game.objects.filter(pk__in=[game.pk for game in games]).values_list(*fields))
