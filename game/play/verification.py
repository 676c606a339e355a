"""Checking a game's endings against its log, for the daily and for races. Nothing here writes.

A reason is shown to the player while the deal is secret, so it never names a card.
"""

from collections.abc import Collection
from datetime import timedelta
from functools import cache, partial

from django.db import models

from game.engine import DEAL, History
from game.play.bursts import first_burst
from game.play.lockstep import Mark
from game.play.logs import DamagedLogError, Log, steps_after
from game.play.models import Ending, Game
from game.play.progress import Progress


class Verdict(models.TextChoices):
    VERIFIED = "verified"
    #: The log doesn't lead to the ending that was stored.
    REJECTED = "rejected"
    #: Too quick for a person, and waiting for a moderator.
    HELD = "held"
    DISQUALIFIED = "disqualified"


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
        self.broken = "The log stops before this ending."
        self._game = game
        # Cached, since a game may have thousands of endings.
        self._first_burst = cache(partial(first_burst, self.actions, self.times_ms))
        try:
            self._run(game, set(wanted), log)
        except DamagedLogError as error:
            self.broken = error.fault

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
            return Verdict.HELD, burst.reason
        return Verdict.VERIFIED, ""

    def fault(self, ending: Ending, best: int | None) -> str:
        """Why the log doesn't lead to ``ending``. Empty if it does."""
        replayed = self.reached.get(ending.version)
        if replayed is None:
            return self.broken
        cards_left = replayed.history.cards_left
        if replayed.ending != ending.kind:
            return f"The game is not {ending.kind} after action {ending.version}."
        if cards_left != ending.cards_left:
            return f"The log leaves {cards_left} cards, not {ending.cards_left}."
        if replayed.at_ms != ending.at_ms:
            return f"The log takes {replayed.at_ms} ms, not {ending.at_ms}."
        if best is not None and cards_left < best:
            return f"{cards_left} cards left is fewer than the proven best of {best}."
        return ""

    def _run(self, game: Game, wanted: set[int], log: Log | None) -> None:
        limit = None if game.closes_at is None else game.closes_at - game.started_at
        before = Progress.opening(game)
        self._note(before, wanted)
        for step in steps_after(before, log):
            if step.at_ms < before.at_ms:
                self.broken = f"The clock runs backwards at action {step.version}."
                return
            is_late = limit is not None and step.at_ms > limit / timedelta(milliseconds=1)
            # A race closes once its people are done, and its bots' games are then played out.
            if is_late and not (game.is_in_room and game.player.is_bot):
                self.broken = f"Action {step.version} came after the game closed."
                return
            self._note(before := step, wanted)

    def _note(self, step: Progress, wanted: set[int]) -> None:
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
