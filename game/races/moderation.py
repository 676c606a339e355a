"""A moderator's rulings on a race's result. Each commits with the ranks and the admin's history.

Double clicks and stale pages are treated as in ``game.players.moderation``.
"""

from copy import copy

from django.db import transaction

from game.play.verification import Verdict
from game.players import moderation
from game.players.models import Player
from game.races import ranks, results
from game.races.models import Racer
from game.races.reasons import REASONS

#: How a disqualification's reason starts in an old row, which has no code.
_OLD_DISQUALIFIED = "A moderator disqualified it: "


def ruling_on(racer: Racer) -> str:
    # A verified racer's reason follows from bans and merges, and is no part of a ruling.
    return racer.verdict if racer.verdict == Verdict.VERIFIED else f"{racer.verdict} {racer.reason}"


def approve(moderator: Player, racer: Racer, seen: str | None = None) -> str:
    """Lift a hold or a disqualification, in a settled race."""
    # Its log is complete, so the replay can come before the transaction.
    results.verify([approved := copy(racer)], approved=True)
    with transaction.atomic():
        _lock(moderator, racer)
        is_disqualified = _is_disqualified(racer)
        if not (is_disqualified or racer.verdict == Verdict.HELD):
            return _approval(racer, "It is verified already.")
        moderation.check_may_approve(seen, ruling_on(racer), is_disqualified)
        racer.set_verdict(Verdict(approved.verdict), approved.reason)
        _store(racer)
        return moderation.log(moderator, _approval(racer, "Approved."), racer)


@transaction.atomic
def disqualify(moderator: Player, racer: Racer, reason: str, seen: str | None = None) -> str:
    reason = moderation.checked_reason(reason)
    _lock(moderator, racer)
    ruling = REASONS("disqualified", reason=reason)
    if racer.reason == ruling:
        return f"It is disqualified already: {reason}"
    moderation.check_unchanged(seen, ruling_on(racer), "The game's ruling")
    racer.set_verdict(Verdict.REJECTED, ruling)  # the protocol has no other verdict for it
    _store(racer)
    return moderation.log(moderator, f"Disqualified: {reason}", racer)


def _is_disqualified(racer: Racer) -> bool:
    if racer.reason_code:
        return racer.reason_code.startswith("disqualified?")
    return racer.reason.startswith(_OLD_DISQUALIFIED)


def _approval(racer: Racer, done: str) -> str:
    """``done``, unless the racer still has no rank."""
    if racer.verdict != Verdict.VERIFIED:
        return f"This result stays {racer.verdict}. {racer.reason}"
    return done if racer.rank else f"{done} It stays unranked. {racer.reason}"


def _lock(moderator: Player, racer: Racer) -> None:
    moderator.check_may_rule_on(moderation.lock(racer.player))
    ranks.lock([racer.race_id])
    racer.refresh_from_db()


def _store(racer: Racer) -> None:
    racer.save(update_fields=["verdict", "reason", "reason_code"])
    ranks.rank([racer.race_id])
    racer.refresh_from_db()
