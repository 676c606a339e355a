"""What a moderator can do to a player. Each action commits with the admin's history.

An action that is done already says so and changes nothing, so a double click is harmless. One that
takes ``seen`` is refused if that isn't how things stand, because its page is out of date.
"""

from typing import Any, Protocol

from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction

from game.common.refusals import RefusedError
from game.players.models import Player

LONGEST_REASON = 200
#: ``seen``, for a row that was ticked in a list. A list doesn't say what it showed.
FROM_LIST = "\0"


class _AboutPlayer(Protocol):
    @property
    def player(self) -> Player: ...


#: A player, or a result or report of theirs. The history records an action on both.
Case = Player | _AboutPlayer


def player_of(case: Case) -> Player:
    return case if isinstance(case, Player) else case.player


def label_of(player: Player) -> str:
    return player.name + ("" if player.is_active else " (banned)")


def name_of(case: Case) -> str:
    return player_of(case).name


def ban_of(case: Case) -> str:
    player = player_of(case)
    if player.banned_with_owner:
        return "Banned with its owner."
    return "" if player.is_active else f"Banned: {player.ban_reason}"


@transaction.atomic
def rename(moderator: Player, case: Case, name: str, seen: str | None = None) -> str:
    """An empty name gives a generated one. The player still signs in with the old name."""
    player = _lock_subject(case)
    old = player.name
    if seen != old and seen in player.barred_names.splitlines():
        return f"{seen} is renamed already, and is called {old}."
    check_unchanged(seen, old, "Their name")
    player.name = name.strip() and player.check_name(name)
    if player.name == old:
        return f"They are called {old} already."
    player.bar(old)
    player.save(update_fields=["name", "barred_names"])
    return log(moderator, f"Renamed {old} to {player.name}.", case, player)


@transaction.atomic
def ban(moderator: Player, case: Case, reason: str) -> str:
    player, reason = _lock_subject(case), checked_reason(reason)
    if not (player.is_active or player.banned_with_owner):
        return f"{player.name} is banned already: {player.ban_reason}"
    player.is_active, player.ban_reason, player.banned_with_owner = False, reason, False
    player.save(update_fields=["is_active", "ban_reason", "banned_with_owner"])
    return log(moderator, f"Banned {player.name}: {reason}", case, player)


@transaction.atomic
def unban(moderator: Player, case: Case, seen: str | None = None) -> str:
    player = _lock_subject(case)
    if player.is_active:
        return f"The ban on {player.name} is lifted already."
    check_unchanged(seen, ban_of(player), "Their ban")
    if player.owner and not player.owner.is_active:
        raise RefusedError(f"Lift the ban on this bot’s owner, {player.owner.name}, first.")
    player.is_active, player.ban_reason = True, ""
    player.save(update_fields=["is_active", "ban_reason"])
    return log(moderator, f"Lifted the ban on {player.name}.", case, player)


def may_be_moderated(player: Player) -> bool:
    return not (player.is_staff or player.is_superuser or player.username.endswith("@bots"))


def lock(player: Player) -> Player:
    """The player as they are now, locked so that actions on them come one at a time."""
    return Player.objects.select_for_update(no_key=True).get(pk=player.pk)


def check_unchanged(seen: str | None, current: str, what: str) -> None:
    if seen not in (None, FROM_LIST, current):
        raise RefusedError(f"{what} has changed since you opened the page, so nothing was done.")


def check_may_approve(seen: str | None, current: str, is_disqualified: bool) -> None:
    if is_disqualified and seen == FROM_LIST:
        raise RefusedError("It is disqualified. To lift that, approve it on its own page.")
    check_unchanged(seen, current, "The game or its ruling")


def checked_reason(reason: str) -> str:
    reason = " ".join(reason.replace("\0", "").split())
    if not 0 < len(reason) <= LONGEST_REASON:
        raise RefusedError(f"Give a reason, of at most {LONGEST_REASON} characters.")
    return reason


def log(moderator: Player, summary: str, *subjects: Any) -> str:
    for subject in set(subjects):
        LogEntry.objects.log_actions(moderator.pk, [subject], CHANGE, summary)
    return summary


def _lock_subject(case: Case) -> Player:
    player = lock(player_of(case))
    if not may_be_moderated(player):
        raise RefusedError("Staff and the site's bots are changed in their own form, not here.")
    return player
