"""What a moderator can do. Each action commits with the boards and the admin's history."""

from functools import partial
from typing import Any, Protocol

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db import models, transaction

from game.common.admin import MODERATE
from game.common.refusals import RefusedError
from game.players.bots import EXPERT_USERNAME
from game.players.models import Player
from leaderboard.boards.outcomes import tell_players
from leaderboard.models import Result
from leaderboard.verification.results import verify_again

LONGEST_REASON = 200


class Case(Protocol):
    """A result or a report. The admin's history records the action on it, and on its player."""

    @property
    def player(self) -> Player: ...


def may_moderate(visitor: AbstractBaseUser | AnonymousUser) -> bool:
    return isinstance(visitor, Player) and visitor.is_staff and visitor.has_perm(MODERATE)


def approve(moderator: Player, result: Result) -> str:
    """Accept the game as far as it has been verified, and lift any disqualification."""
    latest = Result.objects.filter(game=result.game).aggregate(at=models.Max("ending__version"))
    return _rule(moderator, result, "Approved.", approved_to=latest["at"], disqualified_for="")


def disqualify(moderator: Player, result: Result, reason: str) -> str:
    reason = _checked(reason)
    return _rule(moderator, result, f"Disqualified: {reason}", disqualified_for=reason)


def reverify(moderator: Player, result: Result) -> str:
    return _rule(moderator, result, "Verified again.")


@transaction.atomic
def rename(moderator: Player, case: Case, name: str) -> str:
    """An empty name gives a generated one. The player still signs in with the old name."""
    player = _subject(case)
    old, player.name = player.name, name.strip() and player.check_name(name)
    player.barred_name = old
    player.save(update_fields=["name", "barred_name"])
    return _log(moderator, f"Renamed {old} to {player.name}.", case, player)


@transaction.atomic
def ban(moderator: Player, case: Case, reason: str) -> str:
    player, reason = _subject(case), _checked(reason)
    player.is_active, player.ban_reason = False, reason
    player.save(update_fields=["is_active", "ban_reason"])
    return _log(moderator, f"Banned {player.name}: {reason}", case, player)


@transaction.atomic
def unban(moderator: Player, case: Case) -> str:
    player = _subject(case)
    player.is_active = True
    player.save(update_fields=["is_active"])
    return _log(moderator, f"Lifted the ban on {player.name}.", case, player)


@transaction.atomic
def _rule(moderator: Player, result: Result, summary: str, **ruling: object) -> str:
    if ruling:
        moderator.check_may_rule_on(result.game.player)
    verify_again(result.game, **ruling)
    transaction.on_commit(partial(tell_players, [result.game]))
    result.refresh_from_db(fields=["status"])
    return _log(moderator, summary, result)


def _subject(case: Case) -> Player:
    player = case.player
    if player.is_staff or player.is_superuser or player.username == EXPERT_USERNAME:
        raise RefusedError("Staff and the expert bot are changed under Players, not here.")
    return player


def _checked(reason: str) -> str:
    reason = " ".join(reason.replace("\0", "").split())
    if not 0 < len(reason) <= LONGEST_REASON:
        raise RefusedError(f"Give a reason, of at most {LONGEST_REASON} characters.")
    return reason


def _log(moderator: Player, summary: str, *subjects: Any) -> str:
    for subject in subjects:
        LogEntry.objects.log_actions(moderator.pk, [subject], CHANGE, summary)
    return summary
