"""Judging a game's endings by replaying its log. Nothing here writes.

A reason is shown to the player while the day is open, so it never names a card.
"""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from game.deals.models import Day
from game.play.models import Ending, Game
from game.play.progress import Progress
from game.play.reading import DamagedLogError, steps_after
from leaderboard._suspicion import doubt_about, first_burst
from leaderboard.models import Result, Ruling, Sighting

_PRECISION_MS = 100


class _BrokenLogError(Exception):
    """The message is the reason."""


def judge(game: Game, day: Day, endings: Sequence[Ending]) -> list[Result]:
    """An unsaved result for each ending, from one replay."""
    ruling = Ruling.objects.filter(game=game).first() or Ruling()
    sighting = Sighting.objects.filter(player_id=game.player_id, day=day).first()
    times: list[int] = []
    wanted = {ending.version for ending in endings}
    reached: dict[int, Progress] = {}
    broken = "The log stops before this ending."
    try:
        for progress in _replay(game, day):
            if progress.version and not progress.closed:
                times.append(progress.at_ms)
            if progress.version in wanted:
                reached[progress.version] = progress
    except DamagedLogError as error:
        broken = error.reason
    except _BrokenLogError as error:
        broken = str(error)

    burst = first_burst(times, ruling.approved_to) if game.player.takes_rank else None
    results = []
    for ending in endings:
        replayed = reached.get(ending.version)
        reason = broken if replayed is None else _fault(ending, replayed, day.best)
        if sighting and game.started_at + timedelta(milliseconds=ending.at_ms) >= sighting.at:
            reason = reason or "You have seen this deal as staff, so you play it unranked."
        status, flag = Result.Status.VERIFIED, ""
        if ruling.disqualified_for:
            status, reason = Result.Status.DISQUALIFIED, ruling.disqualified_for
        elif reason or replayed is None:
            status = Result.Status.REJECTED
        elif burst and burst.last <= ending.version:
            status, reason = Result.Status.HELD, burst.reason
        elif game.player.takes_rank and ending.version > ruling.approved_to:
            flag = doubt_about(replayed)
        results.append(
            Result(
                ending=ending,
                game=game,
                day=day,
                status=status,
                reason=reason,
                flag=flag,
                cards_left=ending.cards_left,
                time_ms=ending.at_ms - ending.at_ms % _PRECISION_MS,
                peeked=replayed is not None and replayed.history.peeked,
                undos=0 if replayed is None else replayed.history.undos,
            )
        )
    return results


def _replay(game: Game, day: Day) -> Iterator[Progress]:
    if (game.deck, game.rules) != (day.deck, day.rules):
        raise _BrokenLogError("The game was not played with its day's deck and rules.")
    limit = None if game.closes_at is None else game.closes_at - game.started_at
    before = Progress.opening(game)
    yield before
    for step in steps_after(before):
        if step.at_ms < before.at_ms:
            raise _BrokenLogError(f"The clock runs backwards at action {step.version}.")
        if limit is not None and step.at_ms > limit / timedelta(milliseconds=1):
            raise _BrokenLogError(f"Action {step.version} came after the game closed.")
        yield step
        before = step


def _fault(ending: Ending, replayed: Progress, best: int | None) -> str:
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
