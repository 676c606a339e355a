"""Checking a game's endings against its log, for the daily and for races. Nothing here writes.

A reason is shown to the player while the deal is secret, so it never names a card. Each is
a ``Reason``: store ``code_of(reason)`` beside it, and show it with ``REASONS.word(code, reason)``.
"""

from collections.abc import Collection
from datetime import timedelta
from functools import cache, partial

from django.db import models
from django.utils.translation import gettext_noop, pgettext_lazy

from game.engine import DEAL, History, NotationError
from game.play.bursts import first_burst
from game.play.lockstep import Mark
from game.play.logs import DamagedLogError, Log, log_of, steps_after
from game.play.models import Ending, Game
from game.play.progress import Progress
from game.play.reasons import Reason, Reasons

REASONS = Reasons(
    {
        # Translators: The log is the server's record of a game, as a numbered list of actions.
        "log_stops": gettext_noop("The log stops before this ending."),
        "missing_action": gettext_noop("Action %(number)s is missing from the log."),
        "unknown_action": gettext_noop("Action %(number)s (%(action)s) is not an action."),
        "illegal_action": gettext_noop("Action %(number)s (%(action)s) is illegal."),
        "clock_backwards": gettext_noop("The clock runs backwards at action %(number)s."),
        "late_action": gettext_noop("Action %(number)s came after the game closed."),
        "not_won": gettext_noop("The game is not won after action %(number)s."),
        "not_stuck": gettext_noop("The game is not stuck after action %(number)s."),
        "not_finished": gettext_noop("The game is not finished after action %(number)s."),
        "not_expired": gettext_noop("The game is not expired after action %(number)s."),
        "wrong_cards": gettext_noop("The log leaves %(replayed)s cards, not %(stored)s."),
        "wrong_time": gettext_noop("The log takes %(replayed)s ms, not %(stored)s."),
        "under_best": gettext_noop(
            "%(cards)s cards left is fewer than the proven best of %(best)s."
        ),
        "too_quick": gettext_noop(
            "Actions %(first)s to %(last)s took %(each)s ms each."
            " That is quicker than a person plays."
        ),
    }
)


class Verdict(models.TextChoices):
    VERIFIED = "verified", pgettext_lazy("verdict on a result", "Verified")
    #: The log doesn't lead to the ending that was stored.
    REJECTED = "rejected", pgettext_lazy("verdict on a result", "Rejected")
    #: Too quick for a person, and waiting for a moderator.
    HELD = "held", pgettext_lazy("verdict on a result", "Held")
    DISQUALIFIED = "disqualified", pgettext_lazy("verdict on a result", "Disqualified")


class Replay:
    """One pass through a game's log, up to its end or its first fault."""

    def __init__(self, game: Game, wanted: Collection[int], log: Log | None = None) -> None:
        #: The game at each of the ``wanted`` versions that it reached.
        self.reached: dict[int, Progress] = {}
        #: Each action, and the clock when it arrived.
        self.actions: list[object] = []
        self.times_ms: list[int] = []
        #: The clock and the cards left, at the start and each time that changed.
        self.track: list[tuple[int, int]] = []
        #: The game at its start, and after each action up to its first ending.
        self.until_ending: list[History] = []
        #: Whether the player did anything. In lockstep, the deals are the server's.
        self.was_played = False
        self.broken = REASONS("log_stops")
        self._game = game
        # Cached, since a game may have thousands of endings.
        self._first_burst = cache(partial(first_burst, self.actions, self.times_ms))
        log = log_of(game) if log is None else log
        self._replayed_to = 0
        try:
            self._run(game, set(wanted), log)
        except DamagedLogError as error:
            self.broken = self._damage(log, error)

    def verdict(
        self,
        ending: Ending,
        *,
        best: int | None = None,
        objection: str = "",
        disqualified_for: str = "",
        approved_to: int = 0,
    ) -> tuple[Verdict, str]:
        """The verdict on ``ending``, and why: disqualified, rejected, held, or else verified.

        ``best`` is the solver's score, and ``objection`` is the mode's own reason to reject. The
        last two arguments are a moderator's ruling.
        """
        if disqualified_for:
            return Verdict.DISQUALIFIED, disqualified_for
        if reason := objection or self.fault(ending, best):
            return Verdict.REJECTED, reason
        burst = self._first_burst(approved_to)
        if burst and burst.last <= ending.version and self._game.player.takes_rank:
            reason = REASONS("too_quick", first=burst.first, last=burst.last, each=burst.each_ms)
            return Verdict.HELD, reason
        return Verdict.VERIFIED, ""

    def fault(self, ending: Ending, best: int | None) -> str:
        """Why the log doesn't lead to ``ending``. Empty if it does."""
        replayed = self.reached.get(ending.version)
        if replayed is None:
            return self.broken
        cards_left = replayed.history.cards_left
        if replayed.ending != ending.kind:
            return REASONS(f"not_{ending.kind}", number=ending.version)
        if cards_left != ending.cards_left:
            return REASONS("wrong_cards", replayed=cards_left, stored=ending.cards_left)
        if replayed.at_ms != ending.at_ms:
            return REASONS("wrong_time", replayed=replayed.at_ms, stored=ending.at_ms)
        if best is not None and cards_left < best:
            return REASONS("under_best", cards=cards_left, best=best)
        return ""

    def _damage(self, log: Log, error: DamagedLogError) -> Reason:
        """What is wrong with the first entry that didn't replay."""
        number, action, _ = log[self._replayed_to]
        if number != self._replayed_to + 1:
            return REASONS("missing_action", number=self._replayed_to + 1)
        if isinstance(error.__context__, NotationError):
            return REASONS("unknown_action", number=number, action=repr(action))
        return REASONS("illegal_action", number=number, action=action)

    def _run(self, game: Game, wanted: set[int], log: Log) -> None:
        limit = None if game.closes_at is None else game.closes_at - game.started_at
        before = Progress.opening(game)
        self._note(before, wanted)
        for step in steps_after(before, log):
            if step.at_ms < before.at_ms:
                self.broken = REASONS("clock_backwards", number=step.version)
                return
            is_late = limit is not None and step.at_ms > limit / timedelta(milliseconds=1)
            # A race closes once its people are done, and its bots' games are then played out.
            if is_late and not (game.is_in_room and game.player.is_bot):
                self.broken = REASONS("late_action", number=step.version)
                return
            self._note(before := step, wanted)

    def _note(self, step: Progress, wanted: set[int]) -> None:
        self._replayed_to = step.version
        if step.version and not step.closed:
            self.was_played |= not (step.turn and step.action == DEAL)
            if isinstance(step.action, Mark):
                return
            self.actions.append(step.action)
            self.times_ms.append(step.at_ms)
        if step.ended_version in (None, step.version):
            self.until_ending.append(step.history)
        if step.version in wanted:
            self.reached[step.version] = step
        cards_left = step.history.cards_left
        if not self.track or self.track[-1][1] != cards_left:
            self.track.append((step.at_ms, cards_left))
