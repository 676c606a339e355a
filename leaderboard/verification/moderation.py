"""A moderator's rulings on a daily. Each commits with the boards and the admin's history.

Double clicks and stale pages are treated as in ``game.players.moderation``.
"""

from functools import partial

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db import models, transaction

from game.common.admin import MODERATE
from game.play.verification import Verdict
from game.players import moderation
from game.players.models import Player
from leaderboard.boards.outcomes import tell_players
from leaderboard.models import Result, Ruling
from leaderboard.verification.rechecks import disqualify_results, recheck, verify_again

_ONLY_OTHERS = "The approval covers only the game's other results."


def may_moderate(visitor: AbstractBaseUser | AnonymousUser) -> bool:
    return isinstance(visitor, Player) and visitor.is_staff and visitor.has_perm(MODERATE)


def ruling_on(result: Result) -> str:
    ruling = _ruling(result)
    return f"{ruling.approved_to} {ruling.disqualified_for}"


def state_of(result: Result) -> str:
    """All that an approval covers: the game's endings so far, and its ruling."""
    return f"{_latest_version(result)} {ruling_on(result)}"


def approve(moderator: Player, result: Result, seen: str | None = None) -> str:
    """Accept the game as far as it has been verified, and lift any disqualification."""
    ahead = recheck(result.game, approved_to=_latest_version(result), disqualified_for="")
    with transaction.atomic():
        result = _lock(result)
        moderator.check_may_rule_on(result.player)
        ruling, latest = _ruling(result), _latest_version(result)
        if ruling.pk and (ruling.approved_to, ruling.disqualified_for) == (latest, ""):
            return _approval(result, "It is approved already.")
        moderation.check_may_approve(seen, state_of(result), bool(ruling.disqualified_for))
        verify_again(result.game, ahead, approved_to=latest, disqualified_for="")
        _announce(result)
        return moderation.log(moderator, _approval(result, "Approved."), result)


@transaction.atomic
def disqualify(moderator: Player, result: Result, reason: str, seen: str | None = None) -> str:
    result, reason = _lock(result), moderation.checked_reason(reason)
    moderator.check_may_rule_on(result.player)
    if _ruling(result).disqualified_for == reason:
        return f"It is disqualified already: {reason}"
    moderation.check_unchanged(seen, ruling_on(result), "The game's ruling")
    disqualify_results(result.game, reason)
    _announce(result)
    return moderation.log(moderator, f"Disqualified: {reason}", result)


def reverify(moderator: Player, result: Result) -> str:
    ahead = recheck(result.game)
    with transaction.atomic():
        result = _lock(result)
        verify_again(result.game, ahead)
        _announce(result)
        summary = f"Replayed the log. The result is {result.status}. {result.reason}"
        return moderation.log(moderator, summary.strip(), result)


def _approval(result: Result, done: str) -> str:
    """``done``, unless the result still doesn't rank."""
    if result.status != Verdict.VERIFIED:
        return f"This result stays {result.status}. {result.reason} {_ONLY_OTHERS}"
    if result.game.set_aside:
        return f"{done} It stays unranked, because its player has another game of this day."
    return done + " It stays unranked while its player is banned." * (not result.player.is_active)


def _lock(result: Result) -> Result:
    moderation.lock(result.player)
    return Result.objects.get(pk=result.pk)


def _announce(result: Result) -> None:
    """Tell the player of the new verdict once it commits, and load it into ``result``."""
    transaction.on_commit(partial(tell_players, [result.game]))
    result.refresh_from_db(fields=["status", "reason", "reason_code"])


def _ruling(result: Result) -> Ruling:
    return Ruling.objects.filter(game=result.game_id).first() or Ruling()


def _latest_version(result: Result) -> int:
    results = Result.objects.filter(game=result.game_id)
    latest: int = results.aggregate(at=models.Max("ending__version"))["at"]
    return latest
