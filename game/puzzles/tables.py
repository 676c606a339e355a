"""A puzzle's game while it has a socket open. Each action is judged before it is stored."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple

from channels.db import database_sync_to_async
from django.utils.translation import gettext as _

from game.engine import UNDO, Action, IllegalActionError
from game.play.group_commit import GroupCommit, turn_to_write
from game.play.live_games import GameGoneError, LiveGame, Maker
from game.play.logs import catch_up
from game.play.progress import Closing, Progress
from game.puzzles.models import Attempt
from game.puzzles.outcomes import find_attempt, store_with_verdict
from game.puzzles.runs import best_run
from game.puzzles.verdicts import Verdict, verdict_with_sight, verdict_without_sight

# One thread each, so that any number of puzzles takes a bounded share from ranked games, and a
# verdict never waits for the database.
_judging = ThreadPoolExecutor(1, "puzzle-verdicts")
_recording = ThreadPoolExecutor(1, "puzzle-outcomes")


class Standing(NamedTuple):
    """An attempt, with the verdict on its game's latest action."""

    attempt: Attempt
    verdict: Verdict | None
    best_run: int | None


def verdict_on(progress: Progress, attempt: Attempt) -> Verdict | None:
    if progress.action in (None, UNDO):  # play stops at a verdict, so none lies behind
        return None
    if attempt.mistake_id is None:
        return verdict_with_sight(progress.history)
    return verdict_without_sight(progress.game.opening().position, progress.history)


def read_standing(progress: Progress) -> Standing | None:
    attempt = find_attempt(progress.game)
    return _standing_of(attempt, verdict_on(progress, attempt)) if attempt else None


def _standing_of(attempt: Attempt, verdict: Verdict | None) -> Standing:
    """This loads the run too, since a state is made on the event loop."""
    best = best_run(attempt.player_id, but=attempt.run) if attempt.run else None
    return Standing(attempt, verdict, best)


def puzzle_maker(progress: Progress) -> Maker | None:
    standing = read_standing(progress)
    return standing and partial(PuzzleGame, standing=standing)


class PuzzleGame(LiveGame):
    def __init__(self, progress: Progress, writer: GroupCommit, standing: Standing) -> None:
        self._standing = standing
        super().__init__(progress, writer)

    @property
    def is_playing(self) -> bool:
        return self._standing.verdict is None

    def state(self) -> dict[str, Any]:
        message = super().state() | {"puzzle": self._describe()}
        if self._standing.verdict is Verdict.MISSED:
            return message | {"status": "stuck", "legal": [str(UNDO)]}
        if self._standing.verdict is Verdict.SOLVED:
            return message | {"status": "won", "legal": []}
        return message

    def _describe(self) -> dict[str, Any]:
        attempt, verdict, best = self._standing
        stock = list(map(str, self.progress.history.position.stock))
        # A puzzle's themes and rating hint at its answer.
        told = attempt.puzzle if attempt.outcome else None
        return {
            "stock": None if attempt.mistake_id else stock,
            "verdict": verdict,
            "outcome": attempt.outcome or None,
            "saw_solution": attempt.saw_solution,
            "rating": None if attempt.rating is None else round(attempt.rating),
            "change": attempt.change,
            "themes": told and told.themes.split(),
            "difficulty": told and round(attempt.puzzle_rating or told.rating),
            "run": attempt.run
            and {"solved": attempt.run.solved, "ended": attempt.run.ended, "best": best},
        }

    def _play(self, action: Action | Closing) -> Progress:
        if self._standing.verdict is Verdict.SOLVED:
            raise IllegalActionError(_("This puzzle is solved."))
        if self._standing.verdict is Verdict.MISSED and action != UNDO:
            raise IllegalActionError(_("Take your last action back first, with Try again."))
        if isinstance(action, Closing):
            raise IllegalActionError(_("A puzzle ends only when it is solved."))
        return super()._play(action)

    async def _store(self, step: Progress) -> bool:
        attempt, loop = self._standing.attempt, asyncio.get_running_loop()
        verdict = await loop.run_in_executor(_judging, verdict_on, step, attempt)
        if verdict is Verdict.SOLVED or (verdict and not attempt.outcome):
            standing = await _record(step, verdict)
        else:
            stored = await super()._store(step)
            standing = self._standing._replace(verdict=verdict) if stored else None
        self._standing = standing or self._standing
        return standing is not None

    async def _load(self) -> Progress:
        progress, standing = await _reload(self.progress)
        if standing is None:
            raise GameGoneError
        self._standing = standing
        return progress


@partial(database_sync_to_async, thread_sensitive=False, executor=_recording)
def _record(step: Progress, verdict: Verdict) -> Standing | None:
    with turn_to_write():
        attempt = store_with_verdict(step, verdict)
    return _standing_of(attempt, verdict) if attempt else None


@partial(database_sync_to_async, thread_sensitive=False, executor=_recording)
def _reload(known: Progress) -> tuple[Progress, Standing | None]:
    progress = catch_up(known)
    return progress, read_standing(progress)
